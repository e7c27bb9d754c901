#pragma acc routine seq
double at(const double *x, int i) {
    return x[i];
}

void twice(int n, double *x) {
#pragma acc parallel loop present(x [0:n])
    for (int i = 0; i < n; i++)
        x[i] *= 2;
}
