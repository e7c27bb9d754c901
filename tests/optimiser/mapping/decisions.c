// targets: cuda
// options: -ffast-math
#include <math.h>

void transposed(int n, double *a, const double *b) {
#pragma acc parallel loop present(a, b) // expect-info: the loop over 'j' moves innermost
    for (int j = 0; j < n; j++) {
#pragma acc loop // expect-info: collapsed with the loop at line 6
        for (int i = 0; i < n; i++)
            a[i * n + j] = b[i * n + j];
    }
}

void hinted(int n, double *a) {
#pragma acc kernels loop independent gang(8) present(a) // expect-info: are hints, and are overridden
    for (int i = 0; i < n; i++) {
#pragma acc loop independent worker(4) // expect-info: collapsed with the loop at line 15
        for (int j = 0; j < n; j++)
            a[i * n + j] = 0;
    }
}

void ordered(int n, double *a) {
#pragma acc parallel loop gang present(a) // expect-info: loop runs on gang
    for (int i = 0; i < n; i++) {
#pragma acc loop vector // expect-info: loop runs on vector(128)
        for (int j = 0; j < n; j++)
            a[i * n + j] = 0;
    }
}

double stencil(int n, const double (*u)[n][n], double (*v)[n][n]) {
    double change = 0;
    // expect-info@+6: each thread runs 4 values of 'k' at once
    // expect-info@+5: padded to aligned warps, and a gang takes several
    // expect-info@+4: share the computation of their address
    // expect-info@+3: finds its indices in 32 bits
    // expect-info@+2: the last gang to finish
    // expect-info@+1: as many gangs as the device holds
#pragma acc parallel loop collapse(3) reduction(max : change) present(u, v)
    for (int k = 1; k < n - 1; k++)
        for (int j = 1; j < n - 1; j++)
            for (int i = 1; i < n - 1; i++) {
                v[k][j][i] = u[k - 1][j][i] + u[k][j - 1][i] + u[k][j + 1][i] + u[k][j][i + 1];
                change = fmax(change, v[k][j][i]);
            }
    return change;
}

void sparse(int n, const int *start, const int *column, const double *value, const double *x, double *y) {
    // expect-info@+2: 'value' is read once
    // expect-info@+1: 'column' is read once
#pragma acc parallel loop present(start, column, value, x, y) // expect-info: otherwise, a warp runs each iteration
    for (int i = 0; i < n; i++) {
        double sum = 0;
#pragma acc loop reduction(+ : sum)
        for (int k = start[i]; k < start[i + 1]; k++)
            sum += value[k] * x[column[k]];
        y[i] = sum;
    }
}

void pairs(int n, const double *x, double *potential) {
#pragma acc parallel loop present(x, potential) // expect-info: stages 1 of its loads
    for (int i = 0; i < n; i++) {
        double sum = 0;
#pragma acc loop reduction(+ : sum)
        for (int j = 0; j < n; j++)
            sum += 1 / sqrt(1 + (x[i] - x[j]) * (x[i] - x[j])); // expect-info: becomes a reciprocal root
        potential[i] = sum;
    }
}

void shortest_paths(int n, const float *d, float *next) {
#pragma acc parallel loop collapse(2) present(d, next) // expect-info: tiled as a product: 128 x 64
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            float best = d[i * n + j];
            for (int k = 0; k < n; k++)
                best = fminf(best, d[i * n + k] + d[k * n + j]);
            next[i * n + j] = best;
        }
}

void deep_sum(int n, const double *a, double *y) {
#pragma acc parallel loop present(a, y) // expect-info: a gang runs each iteration
    for (int point = 0; point < 10; point++) {
        double sum = 0;
#pragma acc loop collapse(3) reduction(+ : sum) // expect-info: each thread walks 'l' by itself
        for (int l = 0; l < n; l++)
            for (int j = 0; j < n; j++)
                for (int i = 0; i < n; i++)
                    sum += a[(l * n + j) * n + i] * point;
        y[point] = sum;
    }
}

void two_nests(int n, double *a, double *b) {
#pragma acc parallel present(a, b) // expect-info: each of the region's 2 loop nests gets a kernel of its own
    {
#pragma acc loop collapse(2)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                a[i * n + j] = 0;
#pragma acc loop
        for (int i = 0; i < n; i++)
            b[i] = 0;
    }
}

void rare_terms(int n, const double *v, const double *w, double *y) {
#pragma acc parallel loop present(v, w, y)
    for (int point = 0; point < 10; point++) {
        double sum = 0, other = 0;
        // expect-info@+1: combine their results once
#pragma acc loop reduction(+ : sum, other) // expect-info: repeated for each of the 2 sums
        for (int l = 0; l < n; l++) {
#pragma acc loop reduction(+ : sum)
            for (int i = 0; i < n; i++)
                if (v[i] > point) // expect-info: tested once for all values of 'l'
                    sum += v[i] * w[l];
#pragma acc loop reduction(+ : other)
            for (int i = 0; i < n; i++)
                other += v[i];
        }
        y[point] = sum - other;
    }
}

void short_atomic_loop(int n, unsigned *a) {
#pragma acc parallel loop present(a) // expect-info: a thread runs each iteration and its inner loops
    for (int i = 0; i < n; i++) {
#pragma acc loop
        for (int bit = 0; bit < 7; bit++) {
#pragma acc atomic
            a[i] <<= 1;
        }
    }
}
