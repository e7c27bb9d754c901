/* Complex arithmetic, its conversions, and the functions of complex.h. */
#include "../parts/compare.h"

#include <complex.h>

enum { N = 24 };

static double complex arithmetic(int i) {
    double complex z = i - 2.5 * I, w = CMPLX(0.5, i);
    float complex narrow = z;
    z *= w;
    z /= 2;
    z += 1 / w - narrow * narrow + i;
    narrow -= 1;
    __imag__ z += __real__ narrow;
    return -z / (w + narrow) + (i % 2 ? w : 3);
}

static int conversions(int i) {
    double complex z = i % 3 + i % 2 * I;
    double real = (double)z;
    _Bool nonzero = z;
    return (int)z + (int)real + 10 * nonzero + 100 * !z + 1000 * (z == 1) + 10000 * (z != I) + (z ? 100000 : 0);
}

/* The squares of these parts overflow, although the quotient is near 1. */
static double complex large_quotient(int i) {
    return CMPLX(1e200 * (i + 1), 2e200) / CMPLX(3e200, 1e200 * i) + cabs(CMPLX(3e200, 4e200 + i)) / 1e200;
}

static double complex in_double(int i) {
    double complex z = CMPLX(0.03 * i - 1, i % 2 ? 0.4 : -0.7);
    return creal(z) + 2 * cimag(z) + 3 * cabs(z) + 4 * carg(z) + 5 * conj(z) + 6 * cexp(z) + 7 * clog(z) +
           8 * csqrt(z) + 9 * cpow(z, 1.5 + I) + 10 * csin(z) + 11 * ccos(z) + 12 * ctan(z) + 13 * csinh(z) +
           14 * ccosh(z) + 15 * ctanh(z) + csqrt(-i - 1);
}

static float complex in_float(int i) {
    float complex z = CMPLXF(0.03F * (float)i - 1, 0.4F);
    return crealf(z) + 2 * cimagf(z) + 3 * cabsf(z) + 4 * cargf(z) + 5 * conjf(z) + 6 * cexpf(z) + 7 * csqrtf(z);
}

static void in_clauses_and_structs(float complex factor) {
    struct {
        char tag;
        double complex value;
    } waves[N];
    EACH(i, N)
        waves[i].value = i + I;
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        waves[i].value *= factor;
    EACH(i, N)
        CHECK_EQUAL((i + I) * factor, waves[i].value);
}

int main(void) {
    CHECK_FUNCTION_CLOSE(arithmetic, 1e-14);
    CHECK_FUNCTION(conversions);
    CHECK_FUNCTION_CLOSE(large_quotient, 1e-14);
    CHECK_FUNCTION_CLOSE(in_double, 1e-13);
    CHECK_FUNCTION_CLOSE(in_float, 1e-5);
    in_clauses_and_structs(2 - 3 * I);
}
