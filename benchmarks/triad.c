/* The triad from plain OpenACC directives.
 *     triad [ELEMENTS [SWEEPS]] */
#include "common/triad_problem.h"

static void sweep(int n, double *restrict a, const double *restrict b, const double *restrict c, double scale) {
#pragma acc parallel loop present(a[:n], b[:n], c[:n])
    for (int i = 0; i < n; i++)
        a[i] = b[i] + scale * c[i];
}

static double triad(int n, double *a, const double *b, const double *c, int sweeps) {
    double seconds;
#pragma acc data copyout(a[:n]) copyin(b[:n], c[:n])
    {
        sweep(n, a, b, c, 0);
        double start = wall_seconds();
        for (int done = 0; done < sweeps; done++)
            sweep(n, a, b, c, done + 1);
        seconds = wall_seconds() - start;
    }
    return seconds;
}

int main(int argc, char **argv) {
    return triad_main(argc, argv, triad);
}
