/* The product c = a b of square matrices, stored by rows. This is all of the benchmark but the product. */
#ifndef ACCC_BENCHMARKS_MATMUL_PROBLEM_H
#define ACCC_BENCHMARKS_MATMUL_PROBLEM_H

#include "harness.h"
#include "npb_random.h"

#include <math.h>

/* Subscripts are ints. */
enum { MATMUL_MOST_ORDER = 46340 };

/* Warms up with c = b a, so that the result tells the timed products from that one. Then computes c = a b, `count`
 * times. Returns the seconds that those took, with the matrices already on the device. */
typedef double Multiply(int n, const double *a, const double *b, double *c, int count);

static inline double *random_array(int count, uint64_t *state) {
    double *array = NEW_ARRAY(double, count);
    for (int i = 0; i < count; i++)
        array[i] = 0.5 + npb_random(state);
    return array;
}

static inline double *times_vector(int n, const double *matrix, const double *x) {
    double *y = NEW_ARRAY(double, n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            y[i] += matrix[i * n + j] * x[j];
    return y;
}

/* Compares c x with a (b x) for a random x. That weighs every element of c, in quadratic time. */
static inline int wrong_rows(int n, const double *a, const double *b, const double *c, uint64_t *state) {
    double *x = random_array(n, state), *bx = times_vector(n, b, x);
    double *abx = times_vector(n, a, bx), *cx = times_vector(n, c, x);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        wrong += !(fabs(cx[i] - abx[i]) <= 1e-12 * abx[i]);
    free(x);
    free(bx);
    free(abx);
    free(cx);
    return wrong;
}

static inline int matmul_main(int argc, char **argv, Multiply *multiply) {
    int n = count_argument(argc, argv, 1, "rows", 70);
    int count = count_argument(argc, argv, 2, "products", 1);
    if (n > MATMUL_MOST_ORDER) {
        fprintf(stderr, "%s: a matrix may have at most %d rows\n", argv[0], MATMUL_MOST_ORDER);
        return EXIT_FAILURE;
    }
    printf("Matrix product: order %d, %d products\n", n, count);
    uint64_t state = NPB_SEED;
    double *a = random_array(n * n, &state), *b = random_array(n * n, &state), *c = NEW_ARRAY(double, (n * n));

    double seconds = multiply(n, a, b, c, count);

    int wrong = wrong_rows(n, a, b, c, &state);
    free(a);
    free(b);
    free(c);
    printf("%d wrong rows\n", wrong);
    return report(2e-9 * n * n * n * count / seconds, "GFLOP/s", wrong == 0);
}

#endif
