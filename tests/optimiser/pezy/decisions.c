// targets: pezy

void barriers(int n, double *restrict a, double *restrict b, double *restrict c) {
#pragma acc kernels present(a[:n], b[:n], c[:n]) // expect-info: the region is merged into one launch
    {
#pragma acc loop independent
        for (int i = 0; i < n; i++)
            a[i] = c[n - 1 - i];
#pragma acc loop independent // expect-info: the gangs need no barrier here
        for (int i = 0; i < n; i++) {
            double sum = 0;
#pragma acc loop reduction(+ : sum)
            for (int k = 0; k < n; k++)
                sum += a[i] * k;
            b[i] = sum;
        }
#pragma acc loop independent // expect-info: all gangs wait here: another may have loaded 'c[n - 1 - i]'
        for (int i = 0; i < n / 2; i++)
            c[i] = 0;
#pragma acc loop independent // expect-info: all gangs flush their caches here: another may have stored to 'b[i]'
        for (int i = 1; i < n; i++)
            c[n + i] = b[i - 1];
    }
}

void obstacle(int n, double *restrict a, double *restrict b) {
#pragma acc kernels present(a[:n], b[:n])
    for (int step = 1; step < 4; step++) {
        a[0] = b[n - 1];
#pragma acc loop independent gang(num : step) // expect-info: not merged into one launch: the number of gangs
        for (int i = 0; i < n; i++)
            b[i] += a[0];
    }
}

double total(int n, const double *a) {
    double sum = 0;
#pragma acc parallel loop reduction(+ : sum) present(a[:n]) // expect-info: 'sum' is not copied in
    for (int i = 0; i < n; i++)
        sum += a[i];
    return sum;
}

void rows(int n, const int *start, const int *column, const double *value, const double *x, double *restrict y) {
#pragma acc parallel loop deviceptr(start, column, value, x, y)
    for (int i = 0; i < n; i++) {
        double sum = 0;             // expect-info@+1: each thread loads for 4 iterations at once
#pragma acc loop reduction(+ : sum) // expect-info: loop calls chgthread() after 2 groups of loads
        for (int k = start[i]; k < start[i + 1]; k++)
            sum += value[k] * x[column[k]];
        y[i] = sum;
    }
#pragma acc parallel loop gang vector deviceptr(start, column, value, x, y)
    for (int i = 0; i < n; i++) {
        double sum = 0;
#pragma acc loop seq // expect-info: no chgthread(): each thread walks 'value'
        for (int k = start[i]; k < start[i + 1]; k++)
            sum += value[k] * x[column[k]];
        y[i] = sum;
    }
#pragma acc parallel loop gang vector deviceptr(value, x, y)
    for (int i = 0; i < n; i++) {
        double sum = 0;
#pragma acc loop seq // expect-info: loop calls chgthread() after 1 group of loads
        for (int k = 0; k < n; k++)
            sum += value[k * n + i] * x[k];
        y[i] = sum;
    }
}
