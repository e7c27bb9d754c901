#include "backends/mncore/code/select/polynomials.h"

#include <assert.h>
#include <math.h>

enum { MOST_TERMS = 28, SERIES_TERMS = 32 };

static void fit(const PeCurve *curve, int terms, long double *coefficients) {
    long double points[MOST_TERMS], middle = (curve->high + curve->low) / 2, radius = (curve->high - curve->low) / 2;
    for (int i = 0; i < terms; i++) {
        points[i] = middle + radius * cosl(M_PIl * (2 * i + 1) / (2 * terms));
        coefficients[i] = curve->function(points[i]);
    }
    /* Newton's divided differences, and then his form multiplied out. */
    for (int order = 1; order < terms; order++)
        for (int i = terms - 1; i >= order; i--)
            coefficients[i] = (coefficients[i] - coefficients[i - 1]) / (points[i] - points[i - order]);
    for (int point = terms - 2; point >= 0; point--)
        for (int i = point; i < terms - 1; i++)
            coefficients[i] -= points[point] * coefficients[i + 1];
}

PeRef pe_polynomial(PeBuilder b, const PeCurve *curve, PeRef x) {
    int terms = b.is_for_float ? curve->terms_for_float : curve->terms;
    assert(terms > 0 && terms <= MOST_TERMS);
    long double coefficients[MOST_TERMS];
    fit(curve, terms, coefficients);
    PeRef sum = pe_real(b, (double)coefficients[terms - 1]);
    for (int i = terms - 2; i >= 0; i--)
        sum = pe_fma(b, sum, x, pe_real(b, (double)coefficients[i]));
    return sum;
}

long double pe_power_series(long double x, long double first, long double (*ratio)(int k)) {
    long double sum = 1;
    for (int k = SERIES_TERMS; k > 0; k--)
        sum = 1 + sum * x * ratio(k);
    return first * sum;
}
