/* A matrix product from three plain loops under `kernels`.
 *     matmul [ORDER [PRODUCTS]] */
#include "common/matmul_problem.h"

static void product(int n, const double *a, const double *b, double *c) {
#pragma acc kernels present(a[:n * n], b[:n * n], c[:n * n])
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
    }
}

static double multiply(int n, const double *a, const double *b, double *c, int count) {
    double seconds;
#pragma acc data copyin(a[:n * n], b[:n * n]) copyout(c[:n * n])
    {
        product(n, b, a, c);
        double start = wall_seconds();
        for (int done = 0; done < count; done++)
            product(n, a, b, c);
        seconds = wall_seconds() - start;
    }
    return seconds;
}

int main(int argc, char **argv) {
    return matmul_main(argc, argv, multiply);
}
