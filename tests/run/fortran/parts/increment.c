void increment(int n, int *values) {
#pragma acc parallel loop present(values[:n])
    for (int i = 0; i < n; i++)
        values[i]++;
}
