/* A dot product whose value the host needs, which measures a reduction. This is all of the benchmark but the product.
 */
#ifndef ACCC_BENCHMARKS_DOT_PROBLEM_H
#define ACCC_BENCHMARKS_DOT_PROBLEM_H

#include "harness.h"

/* Warms up, then sets products[k] from the first n - k elements, so that a stale result is a wrong one. Each is on the
 * host before the next starts. Returns the seconds that those took, with the arrays already on the device. */
typedef double DotProducts(int n, const double *x, const double *y, int count, double *products);

static inline int dot_main(int argc, char **argv, DotProducts *dot_products) {
    int n = count_argument(argc, argv, 1, "elements", 20000);
    int count = count_argument(argc, argv, 2, "products", 3);
    if (count > n) {
        fprintf(stderr, "%s: %d products need at least as many elements\n", argv[0], count);
        return EXIT_FAILURE;
    }
    printf("Dot product: %d doubles, %d products\n", n, count);
    double *x = NEW_ARRAY(double, n), *y = NEW_ARRAY(double, n), *products = NEW_ARRAY(double, count);
    /* Small integers, whose sum is exact in any order. */
    long long exact = 0;
    for (int i = 0; i < n; i++) {
        int left = 1 + i % 1021, right = 1 + i % 7;
        x[i] = left;
        y[i] = right;
        exact += (long long)left * right;
    }

    double seconds = dot_products(n, x, y, count, products);

    int wrong = 0;
    double expected = (double)exact;
    for (int k = 0; k < count; k++) {
        wrong += products[k] != expected;
        expected -= x[n - 1 - k] * y[n - 1 - k];
    }
    free(x);
    free(y);
    free(products);
    printf("%d wrong products\n", wrong);
    double mean_length = n - (count - 1) / 2.0;
    return report(2e-9 * sizeof(double) * mean_length * count / seconds, "GB/s", wrong == 0);
}

#endif
