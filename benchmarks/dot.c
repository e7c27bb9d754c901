/* Dot products from plain OpenACC directives.
 *     dot [ELEMENTS [PRODUCTS]] */
#include "common/dot_problem.h"

static double dot(int n, const double *x, const double *y) {
    double sum = 0;
#pragma acc parallel loop reduction(+ : sum) present(x[:n], y[:n])
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

static double dot_products(int n, const double *x, const double *y, int count, double *products) {
    double seconds;
#pragma acc data copyin(x[:n], y[:n])
    {
        dot(n, x, y);
        double start = wall_seconds();
        for (int k = 0; k < count; k++)
            products[k] = dot(n - k, x, y);
        seconds = wall_seconds() - start;
    }
    return seconds;
}

int main(int argc, char **argv) {
    return dot_main(argc, argv, dot_products);
}
