/* math.h in both precisions, with arguments converted as its prototypes say. */
#include "../parts/compare.h"

#include <math.h>

#define REAL_CALLS(CALL)                                                                                  \
    CALL(sin, x) CALL(cos, x) CALL(tan, x) CALL(asin, x) CALL(acos, x) CALL(atan, x) CALL(atan2, x, y)    \
    CALL(sinh, x) CALL(cosh, x) CALL(tanh, x) CALL(asinh, y) CALL(acosh, -y) CALL(atanh, x)               \
    CALL(exp, x) CALL(exp2, x) CALL(expm1, x) CALL(log, x) CALL(log2, x) CALL(log10, x) CALL(log1p, x)    \
    CALL(logb, y) CALL(sqrt, x) CALL(cbrt, y) CALL(pow, x, y) CALL(pow, y, i) CALL(hypot, x, y)           \
    CALL(erf, x) CALL(erfc, x) CALL(tgamma, x) CALL(lgamma, x) CALL(fabs, y)                              \
    CALL(floor, y) CALL(ceil, y) CALL(trunc, y) CALL(round, y) CALL(rint, y) CALL(nearbyint, y)           \
    CALL(lround, y) CALL(llround, y) CALL(lrint, y) CALL(ilogb, y) CALL(fmod, y, x) CALL(remainder, y, x) \
    CALL(fmax, x, i) CALL(fmin, x, y)   CALL(fdim, x, y) CALL(fma, x, y, i) CALL(copysign, x, y)          \
    CALL(ldexp, x, i) CALL(scalbn, x, -i) CALL(nextafter, x, y) CALL(sqrt, i)

#define NAME_OF(function, ...) #function,
#define IN_DOUBLE(function, ...) *results++ = function(__VA_ARGS__);
#define IN_FLOAT(function, ...) *results++ = function##f(__VA_ARGS__);

static const char *const names[] = {REAL_CALLS(NAME_OF)};
enum { CALLS = sizeof names / sizeof *names, POINTS = 5 };

static void in_double(int i, double *results) {
    double x = 0.15 * (i + 1), y = -1.5 - i;
    REAL_CALLS(IN_DOUBLE)
}

static void in_float(int i, double *results) {
    float x = 0.15F * (float)(i + 1), y = -1.5F - (float)i;
    REAL_CALLS(IN_FLOAT)
}

static void real_functions(void) {
    double got[POINTS][2][CALLS], want[2][CALLS];
#pragma acc parallel loop copyout(got)
    for (int i = 0; i < POINTS; i++) {
        in_double(i, got[i][0]);
        in_float(i, got[i][1]);
    }
    EACH(i, POINTS) {
        in_double(i, want[0]);
        in_float(i, want[1]);
        EACH(call, CALLS) {
            printf("%s at point %d\n", names[call], i);
            CHECK_CLOSE(want[0][call], got[i][0][call], 1e-14);
            CHECK_CLOSE(want[1][call], got[i][1][call], 2e-6);
        }
    }
}

/* C++ would pick the float overloads for the first two. */
static double converted_arguments(int i) {
    float x = 0.1F * (float)i;
    return sqrt(x) + pow(x, 2.0F) + fabsf((float)(i + 0.1)) + abs(i - 30) + labs(-5000000000L * i) / 1e9 + M_PI;
}

static double results_through_pointers(int i) {
    int exponent;
    double whole;
    float whole_float;
    double sum = frexp(i + 0.5, &exponent) + modf(i * 0.75, &whole) + modff((float)i / 4, &whole_float);
    return sum + 10 * exponent + 100 * whole + whole_float;
}

static int classification(int i) {
    double x = (double[]){1, 0, INFINITY, -HUGE_VAL}[i % 4];
    int flags = !!isnan(x) + 2 * !!isinf(x) + 4 * !!isfinite((float)x) + 8 * !!isnormal(x);
    return flags + 16 * isgreater(x, 0.0) + 32 * isunordered(x, 1.0) + 64 * fpclassify(x);
}

int main(void) {
    real_functions();
    CHECK_FUNCTION_CLOSE(converted_arguments, 1e-14);
    CHECK_FUNCTION(results_through_pointers);
    CHECK_FUNCTION(classification);
}
