/* The loops of ../jacobi.c under OpenMP. A comparison stands for fmax, which GCC does not vectorise. */
#include "../common/jacobi_problem.h"

#define AT(k, j, i) (((k)*n + (j)) * n + (i))

static double sweep(int n, const double *u, double *next) {
    double residual = 0;
#pragma omp parallel for collapse(2) reduction(max : residual)
    for (int k = 1; k < n - 1; k++) {
        for (int j = 1; j < n - 1; j++) {
#pragma omp simd reduction(max : residual)
            for (int i = 1; i < n - 1; i++) {
                next[AT(k, j, i)] = (u[AT(k, j, i - 1)] + u[AT(k, j, i + 1)] + u[AT(k, j - 1, i)] + u[AT(k, j + 1, i)] +
                                     u[AT(k - 1, j, i)] + u[AT(k + 1, j, i)]) *
                                    (1.0 / 6);
                double change = fabs(next[AT(k, j, i)] - u[AT(k, j, i)]);
                residual = change > residual ? change : residual;
            }
        }
    }
    return residual;
}

static JacobiResult relax(int n, double *u, double *spare, int sweeps) {
    JacobiResult result = {0, 0, 0};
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
    return result;
}

int main(int argc, char **argv) {
    return jacobi_main(argc, argv, relax);
}
