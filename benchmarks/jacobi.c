/* 7-point Jacobi sweeps with a maximum residual, from plain OpenACC directives.
 *     jacobi [EDGE [SWEEPS]] */
#include "common/jacobi_problem.h"

#define AT(k, j, i) (((k)*n + (j)) * n + (i))

static double sweep(int n, const double *u, double *next) {
    double residual = 0;
#pragma acc parallel loop collapse(3) reduction(max : residual) present(u[:n * n * n], next[:n * n * n])
    for (int k = 1; k < n - 1; k++) {
        for (int j = 1; j < n - 1; j++) {
            for (int i = 1; i < n - 1; i++) {
                next[AT(k, j, i)] = (u[AT(k, j, i - 1)] + u[AT(k, j, i + 1)] + u[AT(k, j - 1, i)] + u[AT(k, j + 1, i)] +
                                     u[AT(k - 1, j, i)] + u[AT(k + 1, j, i)]) *
                                    (1.0 / 6);
                residual = fmax(residual, fabs(next[AT(k, j, i)] - u[AT(k, j, i)]));
            }
        }
    }
    return residual;
}

static JacobiResult relax(int n, double *u, double *spare, int sweeps) {
    JacobiResult result = {0, 0, 0};
#pragma acc data copy(u[:n * n * n]) copyin(spare[:n * n * n])
    {
        double *from = u, *to = spare;
        double residual = sweep(n, from, to);
        double start = wall_seconds();
        while (result.sweeps < sweeps && residual > JACOBI_TOLERANCE) {
            residual = sweep(n, from, to);
            double *swept = to;
            to = from;
            from = swept;
            result.sweeps++;
        }
        result.seconds = wall_seconds() - start;
        result.residual = residual;
    }
    return result;
}

int main(int argc, char **argv) {
    return jacobi_main(argc, argv, relax);
}
