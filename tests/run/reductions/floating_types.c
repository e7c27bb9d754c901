/* Reductions on float, double and the complex types. */
#include "../parts/compare.h"

#include <complex.h>
#include <math.h>

enum { N = 333 };

#define CHECK_REAL(Type, larger, smaller)                                                 \
    do {                                                                                  \
        Type sum = 0.5, product = 3, most = -1e30, least = 1e30, all = 2, any = 0;        \
        ACC(parallel loop reduction(+ : sum) reduction(* : product) reduction(max : most) \
            reduction(min : least) reduction(&& : all) reduction(|| : any))               \
        for (int i = 0; i < N; i++) {                                                     \
            sum -= (Type)i / 4;                                                           \
            product *= i % 37 ? 1 : -0.5;                                                 \
            most = larger(most, SAMPLE(i) - 100);                                         \
            least = smaller(least, SAMPLE(i) + 100);                                      \
            all = all && (Type)0.25;                                                      \
            any = any || (Type)(i == N - 1) / 4;                                          \
        }                                                                                 \
        CHECK_EQUAL(0.5 - N * (N - 1) / 8.0, sum);                                        \
        CHECK_EQUAL(-3.0 / 512, product);                                                 \
        CHECK_EQUAL(-50, most);                                                           \
        CHECK_EQUAL(50, least);                                                           \
        CHECK_EQUAL(1, all);                                                              \
        CHECK_EQUAL(1, any);                                                              \
    } while (0)

#define CHECK_COMPLEX(Type)                                          \
    do {                                                             \
        Type sum = I, product = 2;                                   \
        ACC(parallel loop reduction(+ : sum) reduction(* : product)) \
        for (int i = 0; i < N; i++) {                                \
            sum += i - 2 * I;                                        \
            product *= i % 37 ? 1 : 1 + I;                           \
        }                                                            \
        CHECK_EQUAL(N * (N - 1) / 2 + (1 - 2 * N) * I, sum);         \
        CHECK_EQUAL(32 + 32 * I, product);                           \
    } while (0)

/* An identity of the largest finite number would come out in place of the infinity. */
static void infinities(void) {
    double most = -INFINITY;
    float least = INFINITY;
#pragma acc parallel loop reduction(max : most) reduction(min : least)
    for (int i = 0; i < N; i++) {
        most = fmax(most, -INFINITY);
        least = fminf(least, INFINITY);
    }
    CHECK(most == -INFINITY);
    CHECK(least == INFINITY);
}

static void complex_inner_loop(void) {
    double complex sums[7];
#pragma acc parallel loop copyout(sums)
    for (int row = 0; row < 7; row++) {
        double complex sum = 0;
#pragma acc loop reduction(+ : sum)
        for (int i = 0; i < N; i++)
            sum += row + i * I;
        sums[row] = sum;
    }
    EACH(row, 7)
        CHECK_EQUAL(row * N + N * (N - 1) / 2 * I, sums[row]);
}

int main(void) {
    CHECK_REAL(float, fmaxf, fminf);
    CHECK_REAL(double, fmax, fmin);
    CHECK_COMPLEX(float complex);
    CHECK_COMPLEX(double complex);
    infinities();
    complex_inner_loop();
}
