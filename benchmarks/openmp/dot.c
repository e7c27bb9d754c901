/* The loops of ../dot.c under OpenMP. */
#include "../common/dot_problem.h"

static double dot(int n, const double *x, const double *y) {
    double sum = 0;
#pragma omp parallel for simd reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

static double dot_products(int n, const double *x, const double *y, int count, double *products) {
    dot(n, x, y);
    double start = wall_seconds();
    for (int k = 0; k < count; k++)
        products[k] = dot(n - k, x, y);
    return wall_seconds() - start;
}

int main(int argc, char **argv) {
    return dot_main(argc, argv, dot_products);
}
