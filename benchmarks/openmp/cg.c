/* The loops of ../cg.c under OpenMP. */
#include "../common/cg_problem.h"

/* y = A x */
static void multiply(const SparseMatrix *matrix, const double *restrict x, double *restrict y) {
    int n = matrix->order;
    const int *restrict row_start = matrix->row_start;
    const int *restrict column = matrix->column;
    const double *restrict value = matrix->value;
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int k = row_start[i]; k < row_start[i + 1]; k++)
            sum += value[k] * x[column[k]];
        y[i] = sum;
    }
}

static double dot(int n, const double *x, const double *y) {
    double sum = 0;
#pragma omp parallel for simd reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

static double distance(int n, const double *x, const double *y) {
    double sum = 0;
#pragma omp parallel for simd reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += (x[i] - y[i]) * (x[i] - y[i]);
    return sqrt(sum);
}

/* Solves A z = x approximately and returns the norm of the residual. p, q and r are work space. */
static double conjugate_gradients(const SparseMatrix *matrix, const double *restrict x, double *restrict z,
                                  double *restrict p, double *restrict q, double *restrict r) {
    int n = matrix->order;
    double rho = 0;
#pragma omp parallel for simd reduction(+ : rho)
    for (int i = 0; i < n; i++) {
        z[i] = 0;
        p[i] = r[i] = x[i];
        rho += x[i] * x[i];
    }
    for (int step = 0; step < CG_STEPS_PER_SOLVE; step++) {
        multiply(matrix, p, q);
        double alpha = rho / dot(n, p, q);
        double next_rho = 0;
#pragma omp parallel for simd reduction(+ : next_rho)
        for (int i = 0; i < n; i++) {
            z[i] += alpha * p[i];
            r[i] -= alpha * q[i];
            next_rho += r[i] * r[i];
        }
        double beta = next_rho / rho;
        rho = next_rho;
#pragma omp parallel for simd
        for (int i = 0; i < n; i++)
            p[i] = r[i] + beta * p[i];
    }
    multiply(matrix, z, r);
    return distance(n, x, r);
}

/* Sets x to z / |z| and returns what x . z was. */
static double normalize(int n, double *restrict x, const double *restrict z) {
    double x_dot_z = 0, z_dot_z = 0;
#pragma omp parallel for simd reduction(+ : x_dot_z, z_dot_z)
    for (int i = 0; i < n; i++) {
        x_dot_z += x[i] * z[i];
        z_dot_z += z[i] * z[i];
    }
    double scale = 1 / sqrt(z_dot_z);
#pragma omp parallel for simd
    for (int i = 0; i < n; i++)
        x[i] = scale * z[i];
    return x_dot_z;
}

static CgResult inverse_iteration(const SparseMatrix *matrix, int iterations) {
    int n = matrix->order;
    double *x = NEW_ARRAY(double, n), *z = NEW_ARRAY(double, n);
    double *p = NEW_ARRAY(double, n), *q = NEW_ARRAY(double, n), *r = NEW_ARRAY(double, n);
    for (int i = 0; i < n; i++)
        x[i] = 1;

    const int *row_start = matrix->row_start, *column = matrix->column;
    const double *value = matrix->value;
    int entries = row_start[n];
    CgResult result = {0, 0, 0};
    double start = wall_seconds();
    for (int iteration = 0; iteration < iterations; iteration++) {
        result.residual = conjugate_gradients(matrix, x, z, p, q, r);
        result.x_dot_z = normalize(n, x, z);
    }
    result.seconds = wall_seconds() - start;
    free(x);
    free(z);
    free(p);
    free(q);
    free(r);
    return result;
}

int main(int argc, char **argv) {
    return cg_main(argc, argv, inverse_iteration);
}
