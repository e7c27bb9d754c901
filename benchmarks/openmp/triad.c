/* The loops of ../triad.c under OpenMP. */
#include "../common/triad_problem.h"

static void sweep(int n, double *restrict a, const double *restrict b, const double *restrict c, double scale) {
#pragma omp parallel for simd
    for (int i = 0; i < n; i++)
        a[i] = b[i] + scale * c[i];
}

static double triad(int n, double *a, const double *b, const double *c, int sweeps) {
    sweep(n, a, b, c, 0);
    double start = wall_seconds();
    for (int done = 0; done < sweeps; done++)
        sweep(n, a, b, c, done + 1);
    return wall_seconds() - start;
}

int main(int argc, char **argv) {
    return triad_main(argc, argv, triad);
}
