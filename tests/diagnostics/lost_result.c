// A scalar with no clause is firstprivate, so a region that only accumulates in it computes nothing.
double sums(int n, const double *a) {
    double sum = 0, largest = 0, running = 0;
#pragma acc parallel loop copyin(a[0 : n])
    for (int i = 0; i < n; i++) {
        sum += a[i]; // expect-warning: the result in 'sum' is lost, since it is firstprivate
#pragma acc loop reduction(max : largest) // expect-warning: the result in 'largest' is lost
        for (int j = 0; j < n; j++)
            largest = a[j] > largest ? a[j] : largest;
    }
#pragma acc serial copyin(a[0 : n]) copyout(sum)
    {
        for (int i = 0; i < n; i++)
            running += a[i];
        sum = running;
    }
    return sum + largest;
}
