/* NaN, subnormal numbers and the sign of zero, none of which MN-Core has. */
// targets: host cuda opencl pezy
#include "../parts/compare.h"

#include <float.h>
#include <math.h>

static int comparisons(int i) {
    double zero = i * 0.0, nan = zero / zero;
    int flags = !(nan < 1) + 2 * !(nan >= 1) + 4 * (nan != nan) + 8 * (nan ? 1 : 0);
    return flags + 16 * !!signbit(-zero) + 32 * !!signbit(0 - zero);
}

static int classification(int i) {
    double x = (double[]){-0.0, NAN, 1e-310}[i % 3];
    int flags = !!isnan(x) + 2 * !!isinf(x) + 4 * !!isfinite((float)x) + 8 * !!isnormal(x);
    return flags + 16 * isgreater(x, 0.0) + 32 * isunordered(x, 1.0) + 64 * fpclassify(x);
}

static double smaller_than_nan(int i) {
    return fmin(NAN, -1.5 - i) + fminf(NAN, (float)i);
}

static float subnormal(int i) {
    return FLT_MIN / (float)(i + 2);
}

int main(void) {
    CHECK_FUNCTION(comparisons);
    CHECK_FUNCTION(classification);
    CHECK_FUNCTION(smaller_than_nan);
    CHECK_FUNCTION(subnormal);
}
