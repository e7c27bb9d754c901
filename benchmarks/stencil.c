/* The 7-point stencil of the slides on OpenACC for MN-Core: a sweep, and a copy back. With -DCLAUSES it has the slides'
 * layout, and otherwise the compiler's. Their l2([4][4]) would leave half of MN-Core 2 idle, so that gets l2([4][2]).
 *     stencil [EDGE [SWEEPS]] */
#include "common/harness.h"

#include <math.h>

#define NEIGHBOUR_WEIGHT (1.0 / 6)
#define SOURCE_WEIGHT 0.25

enum { MOST_EDGE = 1024 };

static inline double relaxed(int n, double (*u)[n][n], double (*f)[n][n], int i, int j, int k) {
    return NEIGHBOUR_WEIGHT *
               (u[i - 1][j][k] + u[i + 1][j][k] + u[i][j - 1][k] + u[i][j + 1][k] + u[i][j][k - 1] + u[i][j][k + 1]) +
           SOURCE_WEIGHT * f[i][j][k];
}

static void sweep(int n, double (*restrict u)[n][n], double (*restrict f)[n][n], double (*restrict w)[n][n]) {
#pragma acc parallel loop present(u[:n], f[:n], w[:n]) reflect(u)
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            for (int k = 1; k < n - 1; k++)
                w[i][j][k] = relaxed(n, u, f, i, j, k);
#pragma acc parallel loop present(u[:n], w[:n])
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            for (int k = 1; k < n - 1; k++)
                u[i][j][k] = w[i][j][k];
}

static double timed_sweeps(int n, double (*u)[n][n], double (*f)[n][n], double (*w)[n][n], int sweeps) {
    double seconds;
    // clang-format off
#ifdef CLAUSES
#pragma acc data copy(u[:n][:n][:n]) copyin(f[:n][:n][:n]) create(w[:n][:n][:n]) shadow(u[1:1][1:1][1:1]) \
    device_type(MN_Core)  l2([4][4]) l1([4][2]) mab(u, f, w) \
    device_type(MN_Core2) l2([4][2]) l1([4][2]) mab(u, f, w)
#else
#pragma acc data copy(u[:n][:n][:n]) copyin(f[:n][:n][:n]) create(w[:n][:n][:n])
#endif
    // clang-format on
    {
        double start = wall_seconds();
        for (int done = 0; done < sweeps; done++)
            sweep(n, u, f, w);
        seconds = wall_seconds() - start;
    }
    return seconds;
}

static void serial_sweep(int n, double (*from)[n][n], double (*f)[n][n], double (*to)[n][n]) {
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            for (int k = 1; k < n - 1; k++)
                to[i][j][k] = relaxed(n, from, f, i, j, k);
}

int main(int argc, char **argv) {
    int n = count_argument(argc, argv, 1, "points along an edge", 20);
    int sweeps = count_argument(argc, argv, 2, "sweeps", 2);
    if (n > MOST_EDGE) {
        fprintf(stderr, "%s: an edge must have at most %d points\n", argv[0], MOST_EDGE);
        return EXIT_FAILURE;
    }
    printf("Stencil: %d^3 doubles, %d sweeps\n", n, sweeps);
    int count = n * n * n, wrong = 0;
    double *u = NEW_ARRAY(double, count), *f = NEW_ARRAY(double, count), *w = NEW_ARRAY(double, count);
    double *serial[] = {NEW_ARRAY(double, count), NEW_ARRAY(double, count)};
    for (int i = 0; i < count; i++) {
        u[i] = serial[0][i] = serial[1][i] = i % 101 / 101.0;
        f[i] = i % 37 / 37.0;
    }

    double seconds = timed_sweeps(n, (void *)u, (void *)f, (void *)w, sweeps);

    for (int done = 0; done < sweeps; done++)
        serial_sweep(n, (void *)serial[done % 2], (void *)f, (void *)serial[1 - done % 2]);
    for (int i = 0; i < count; i++)
        wrong += !(fabs(u[i] - serial[sweeps % 2][i]) <= 1e-12 * sweeps);
    free(u);
    free(f);
    free(w);
    free(serial[0]);
    free(serial[1]);
    printf("%d wrong points\n", wrong);
    return report(1e3 * seconds / sweeps, "ms/sweep", wrong == 0);
}
