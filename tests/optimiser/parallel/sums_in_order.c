// options: -fno-acc-reorder
double sum(int n, const double *a, const int *b, int *count) {
    double total = 0;
    int whole = 0;
#pragma acc kernels copyin(a[:n], b[:n])
    {
        for (int i = 0; i < n; i++) // expect-info: a reduction clause would allow its terms to be reordered
            total += a[i];
        for (int i = 0; i < n - 1; i++) // expect-info: implicit reduction(+:whole)
            whole += b[i];
    }
    *count = whole;
    return total;
}
