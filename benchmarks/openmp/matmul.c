/* The loops of ../matmul.c under OpenMP. The inner two are interchanged, so that the vector loop runs along rows. */
#include "../common/matmul_problem.h"

static void product(int n, const double *a, const double *b, double *c) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++)
            c[i * n + j] = 0;
        for (int k = 0; k < n; k++) {
            double factor = a[i * n + k];
#pragma omp simd
            for (int j = 0; j < n; j++)
                c[i * n + j] += factor * b[k * n + j];
        }
    }
}

static double multiply(int n, const double *a, const double *b, double *c, int count) {
    product(n, b, a, c);
    double start = wall_seconds();
    for (int done = 0; done < count; done++)
        product(n, a, b, c);
    return wall_seconds() - start;
}

int main(int argc, char **argv) {
    return matmul_main(argc, argv, multiply);
}
