/* The triad a = b + scale c, which measures memory bandwidth. This is all of the benchmark but the sweeps. */
#ifndef ACCC_BENCHMARKS_TRIAD_PROBLEM_H
#define ACCC_BENCHMARKS_TRIAD_PROBLEM_H

#include "harness.h"

/* Warms up with a scale of 0, then sweeps with each scale from 1 to `sweeps`, so that the result tells the last sweep
 * from the others. Returns the seconds that those took, with the arrays already on the device. */
typedef double Triad(int n, double *a, const double *b, const double *c, int sweeps);

static inline int triad_main(int argc, char **argv, Triad *triad) {
    int n = count_argument(argc, argv, 1, "elements", 100000);
    int sweeps = count_argument(argc, argv, 2, "sweeps", 5);
    printf("Triad: %d doubles, %d sweeps\n", n, sweeps);
    double *a = NEW_ARRAY(double, n), *b = NEW_ARRAY(double, n), *c = NEW_ARRAY(double, n);
    /* Small integers, for which the result is exact with or without fused multiply-add. */
    for (int i = 0; i < n; i++) {
        b[i] = i;
        c[i] = 1 + i % 7;
    }

    double seconds = triad(n, a, b, c, sweeps);

    int wrong = 0;
    for (int i = 0; i < n; i++)
        wrong += a[i] != b[i] + sweeps * c[i];
    free(a);
    free(b);
    free(c);
    printf("%d wrong elements\n", wrong);
    return report(3e-9 * sizeof(double) * n * sweeps / seconds, "GB/s", wrong == 0);
}

#endif
