/* NPB CG from plain OpenACC directives.
 *     cg [S|W|A|B|C] */
#include "common/cg_problem.h"

/* y = A x */
static void multiply(const SparseMatrix *matrix, const double *restrict x, double *restrict y) {
    int n = matrix->order;
    const int *restrict row_start = matrix->row_start;
    const int *restrict column = matrix->column;
    const double *restrict value = matrix->value;
#pragma acc parallel loop present(row_start[:n + 1], column[:row_start[n]], value[:row_start[n]]) present(x[:n], y[:n])
    for (int i = 0; i < n; i++) {
        double sum = 0;
#pragma acc loop reduction(+ : sum)
        for (int k = row_start[i]; k < row_start[i + 1]; k++)
            sum += value[k] * x[column[k]];
        y[i] = sum;
    }
}

static double dot(int n, const double *x, const double *y) {
    double sum = 0;
#pragma acc parallel loop reduction(+ : sum) present(x[:n], y[:n])
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

static double distance(int n, const double *x, const double *y) {
    double sum = 0;
#pragma acc parallel loop reduction(+ : sum) present(x[:n], y[:n])
    for (int i = 0; i < n; i++)
        sum += (x[i] - y[i]) * (x[i] - y[i]);
    return sqrt(sum);
}

/* Solves A z = x approximately and returns the norm of the residual. p, q and r are work space. */
static double conjugate_gradients(const SparseMatrix *matrix, const double *restrict x, double *restrict z,
                                  double *restrict p, double *restrict q, double *restrict r) {
    int n = matrix->order;
    double rho = 0;
#pragma acc parallel loop reduction(+ : rho) present(x[:n], z[:n], p[:n], r[:n])
    for (int i = 0; i < n; i++) {
        z[i] = 0;
        p[i] = r[i] = x[i];
        rho += x[i] * x[i];
    }
    for (int step = 0; step < CG_STEPS_PER_SOLVE; step++) {
        multiply(matrix, p, q);
        double alpha = rho / dot(n, p, q);
        double next_rho = 0;
#pragma acc parallel loop reduction(+ : next_rho) present(z[:n], p[:n], q[:n], r[:n])
        for (int i = 0; i < n; i++) {
            z[i] += alpha * p[i];
            r[i] -= alpha * q[i];
            next_rho += r[i] * r[i];
        }
        double beta = next_rho / rho;
        rho = next_rho;
#pragma acc parallel loop present(p[:n], r[:n])
        for (int i = 0; i < n; i++)
            p[i] = r[i] + beta * p[i];
    }
    multiply(matrix, z, r);
    return distance(n, x, r);
}

/* Sets x to z / |z| and returns what x . z was. */
static double normalize(int n, double *restrict x, const double *restrict z) {
    double x_dot_z = 0, z_dot_z = 0;
#pragma acc parallel loop reduction(+ : x_dot_z, z_dot_z) present(x[:n], z[:n])
    for (int i = 0; i < n; i++) {
        x_dot_z += x[i] * z[i];
        z_dot_z += z[i] * z[i];
    }
    double scale = 1 / sqrt(z_dot_z);
#pragma acc parallel loop present(x[:n], z[:n])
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
#pragma acc data copyin(row_start[:n + 1], column[:entries], value[:entries], x[:n]) create(z[:n], p[:n], q[:n], r[:n])
    {
        double start = wall_seconds();
        for (int iteration = 0; iteration < iterations; iteration++) {
            result.residual = conjugate_gradients(matrix, x, z, p, q, r);
            result.x_dot_z = normalize(n, x, z);
        }
        result.seconds = wall_seconds() - start;
    }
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
