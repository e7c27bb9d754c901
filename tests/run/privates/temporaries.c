/* Older C declares every variable at the top of the function and names none in a clause. One that each iteration
 * assigns before reading must act as if it were declared there. */
#include "../parts/compare.h"

enum { N = 21 };

static double a[N][N], product[N][N];

static void check_and_clear_product(void) {
    EACH(i, N)
        EACH(j, N) {
            double sum = 0;
            EACH(k, N)
                sum += a[i][k] * a[k][j];
            CHECK_EQUAL(sum, product[i][j]);
            product[i][j] = 0;
        }
}

#define MULTIPLY(outer, middle)           \
    ACC(outer)                            \
    for (i = 0; i < N; i++) {             \
        ACC(middle)                       \
        for (j = 0; j < N; j++) {         \
            sum = 0;                      \
            for (k = 0; k < N; k++) {     \
                term = a[i][k] * a[k][j]; \
                sum += term;              \
            }                             \
            product[i][j] = sum;          \
        }                                 \
    }                                     \
    check_and_clear_product()

static void matrix_products(void) {
    int i, j, k;
    double sum, term;
    MULTIPLY(parallel loop, loop);
    MULTIPLY(parallel loop gang vector, loop seq);
    MULTIPLY(parallel loop gang worker num_workers(4), loop vector);
    MULTIPLY(kernels loop independent, loop independent);
}

static void inner_reduction_and_row_pointer(void) {
    int i, j, k;
    double sum;
    const double *row;
#pragma acc parallel loop gang num_workers(4)
    for (i = 0; i < N; i++) {
        row = a[i];
#pragma acc loop worker
        for (j = 0; j < N; j++) {
            sum = 0;
#pragma acc loop vector reduction(+ : sum)
            for (k = 0; k < N; k++)
                sum += row[k] * a[k][j];
            product[i][j] = sum;
        }
    }
    check_and_clear_product();
}

static void one_name_at_two_levels(void) {
    int i, j, t, out[N][N];
#pragma acc parallel loop copyout(out)
    for (i = 0; i < N; i++) {
        t = -i;
        out[i][0] = t;
#pragma acc loop
        for (j = 1; j < N; j++) {
            if (j % 2)
                t = i + j;
            else
                t = i * j;
            out[i][j] = t;
        }
    }
    EACH(x, N)
        EACH(y, N)
            CHECK_EQUAL(y == 0 ? -x : y % 2 ? x + y : x * y, out[x][y]);
}

int main(void) {
    EACH(i, N)
        EACH(j, N)
            a[i][j] = SAMPLE(i * N + j);
    matrix_products();
    inner_reduction_and_row_pointer();
    one_name_at_two_levels();
}
