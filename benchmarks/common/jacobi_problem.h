/* Jacobi sweeps of the 7-point Laplace stencil on a cube. This is all of the benchmark but the sweeps.
 *
 * The start is a product of sines, which a sweep only scales. So every point has a known value after any number of
 * sweeps, and the check needs no serial solver. */
#ifndef ACCC_BENCHMARKS_JACOBI_PROBLEM_H
#define ACCC_BENCHMARKS_JACOBI_PROBLEM_H

#include "harness.h"

#include <math.h>

/* The solver tests the residual after each sweep, as a real one does. Only thousands of sweeps would get here. */
#define JACOBI_TOLERANCE 1e-100

/* Subscripts are ints. */
enum { JACOBI_LEAST_EDGE = 8, JACOBI_MOST_EDGE = 1290 };

typedef struct JacobiResult {
    int sweeps;
    double residual; /* The largest change of a point in the last sweep. */
    double seconds;  /* Of the sweeps alone, with the grids already on the device. */
} JacobiResult;

/* Warms up with a sweep from `u` to `spare`, whose boundary is zero like that of `u`. Then starts again from `u`, and
 * leaves the result there. The number of sweeps is even. */
typedef JacobiResult Relax(int n, double *u, double *spare, int sweeps);

typedef struct SineMode {
    double *wave[3];
    double peak;   /* The largest magnitude on the grid. */
    double factor; /* What a sweep multiplies it by. */
} SineMode;

/* Each axis has its own wave number, so that swapped subscripts show. */
static inline SineMode sine_mode(int n) {
    SineMode mode = {{NULL, NULL, NULL}, 1, 0};
    for (int axis = 0; axis < 3; axis++) {
        double angle = (axis + 1) * acos(-1.0) / (n - 1), peak = 0;
        mode.wave[axis] = NEW_ARRAY(double, n);
        for (int i = 1; i < n - 1; i++) {
            mode.wave[axis][i] = sin(angle * i);
            peak = fmax(peak, fabs(mode.wave[axis][i]));
        }
        mode.peak *= peak;
        mode.factor += cos(angle) / 3;
    }
    return mode;
}

static inline void fill_with_mode(int n, double *u, const SineMode *mode) {
    for (int k = 0; k < n; k++)
        for (int j = 0; j < n; j++)
            for (int i = 0; i < n; i++)
                u[(k * n + j) * n + i] = mode->wave[2][k] * mode->wave[1][j] * mode->wave[0][i];
}

static inline int points_off_mode(int n, const double *u, const SineMode *mode, double scale) {
    int wrong = 0;
    for (int k = 0; k < n; k++) {
        for (int j = 0; j < n; j++) {
            double row_scale = scale * mode->wave[2][k] * mode->wave[1][j];
            for (int i = 0; i < n; i++)
                wrong += !(fabs(u[(k * n + j) * n + i] - row_scale * mode->wave[0][i]) <= 1e-12);
        }
    }
    return wrong;
}

static inline int jacobi_main(int argc, char **argv, Relax *relax) {
    int n = count_argument(argc, argv, 1, "points along an edge", 21);
    int sweeps = count_argument(argc, argv, 2, "sweeps", 2);
    if (n < JACOBI_LEAST_EDGE || n > JACOBI_MOST_EDGE || sweeps % 2) {
        fprintf(stderr, "%s: an edge must have %d to %d points, and the number of sweeps must be even\n", argv[0],
                JACOBI_LEAST_EDGE, JACOBI_MOST_EDGE);
        return EXIT_FAILURE;
    }
    printf("Jacobi: %d^3 doubles, %d sweeps\n", n, sweeps);
    double *u = NEW_ARRAY(double, (n * n * n)), *spare = NEW_ARRAY(double, (n * n * n));
    SineMode mode = sine_mode(n);
    fill_with_mode(n, u, &mode);

    JacobiResult result = relax(n, u, spare, sweeps);

    int wrong = points_off_mode(n, u, &mode, pow(mode.factor, sweeps));
    double residual_error = fabs(result.residual - mode.peak * (1 - mode.factor) * pow(mode.factor, sweeps - 1));
    free(u);
    free(spare);
    for (int axis = 0; axis < 3; axis++)
        free(mode.wave[axis]);
    printf("%d wrong points, residual %.6e, its error %.1e\n", wrong, result.residual, residual_error);
    return report(1e3 * result.seconds / sweeps, "ms/sweep",
                  result.sweeps == sweeps && wrong == 0 && residual_error <= 1e-13);
}

#endif
