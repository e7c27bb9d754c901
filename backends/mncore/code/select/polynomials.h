/* Polynomials that stand for smooth functions. Their coefficients are worked out when the code is made. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SELECT_POLYNOMIALS_H
#define ACCC_BACKENDS_MNCORE_CODE_SELECT_POLYNOMIALS_H

#include "backends/mncore/code/select/builder.h"

typedef struct PeCurve {
    long double (*function)(long double);
    double low, high;
    int terms, terms_for_float;
} PeCurve;

/* The polynomial that agrees with the function at Chebyshev's points, which is close to the best of its degree. */
PeRef pe_polynomial(PeBuilder b, const PeCurve *curve, PeRef x);

/* The sum of a power series whose first coefficient is `first`, and in which `ratio(k)` leads from that of x^(k-1) to
 * that of x^k. Near 0 it has none of the cancellation that its closed form has. */
long double pe_power_series(long double x, long double first, long double (*ratio)(int k));

#endif
