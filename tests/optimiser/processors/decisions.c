// What -Minfo says of the loops for a processor.
#include <math.h>

void product(int n, const double *a, const double *b, double *c) {
#pragma acc parallel loop collapse(2) present(a, b, c) // expect-info: vectors of up to
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++) // expect-info: 'j' moves inside this one, in blocks of up to 32 x 256
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
    }
}

void column_sums(int n, const float *a, float *sums) {
#pragma acc parallel loop present(a, sums)
    for (int j = 0; j < n; j++)
        for (int k = 0; k < n; k++) // expect-info: in blocks of up to 1 x 2048
            sums[j] += a[k * n + j];
}

double stencil(int n, const double *u, double *next) {
    double change = 0;
#pragma acc parallel loop collapse(3) reduction(max : change) present(u, next)
    for (int k = 1; k < n - 1; k++) { // expect-info@-1: the loop over 'j' is cut into strips
        for (int j = 0; j < n; j++) { // expect-info@-2: the extreme 'change' is found by comparisons
            for (int i = 0; i < n; i++) {
                int at = (k * n + j) * n + i;
                next[at] = u[at - n * n] + u[at + n * n];
                change = fmax(change, next[at]);
            }
        }
    }
    return change;
}

void transpose(int n, const double *a, double *b) {
#pragma acc parallel loop collapse(2) present(a, b)
    for (int i = 0; i < n; i++) // expect-info@-1: the loop over 'j' is cut into strips
        for (int j = 0; j < n; j++)
            b[i * n + j] = a[j * n + i];
}

void potentials(int n, const double *x, double *potential) {
#pragma acc parallel loop present(x, potential)
    for (int i = 0; i < n; i++) {
        double sum = 0;
#pragma acc loop seq
        for (int j = 0; j < n; j++) // expect-info@-1: the loop over 'i' moves inside this one
            sum += 1 / sqrt(1 + (x[i] - x[j]) * (x[i] - x[j]));
        potential[i] = sum;
    }
}
