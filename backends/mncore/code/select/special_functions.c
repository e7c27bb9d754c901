#include "backends/mncore/code/select/special_functions.h"

#include "backends/mncore/code/select/exact_functions.h"
#include "backends/mncore/code/select/exponentials.h"
#include "backends/mncore/code/select/polynomials.h"
#include "backends/mncore/code/select/quotients.h"
#include "backends/mncore/code/select/trigonometry.h"

#include <math.h>

enum { ERFC_PIVOT = 4, ERFC_LIMIT = 28, STIRLING_START = 12 };

/* (1 + 2x) e^(x^2) erfc x, which changes little, as a function of (x - pivot) / (x + pivot). */
static long double flattened_erfc(long double t) {
    long double x = ERFC_PIVOT * (1 + t) / (1 - t);
    return (1 + 2 * x) * expl(x * x) * erfcl(x);
}

static PeRef erfc_of_magnitude(PeBuilder b, PeRef x) {
    static const PeCurve curve = {flattened_erfc, -1, (double)(ERFC_LIMIT - ERFC_PIVOT) / (ERFC_LIMIT + ERFC_PIVOT), 24,
                                  13};
    x = pe_min(b, x, pe_real(b, ERFC_LIMIT));
    PeRef t = pe_divide(b, pe_plus(b, x, -ERFC_PIVOT), pe_plus(b, x, ERFC_PIVOT));
    PeRef scaled = pe_divide(b, pe_polynomial(b, &curve, t), pe_plus(b, pe_times(b, x, 2), 1));
    return pe_multiply(b, scaled, pe_exp_of_pair(b, pe_pair_product(b, (PePair){-x, 0}, (PePair){x, 0})));
}

static long double erf_over_x(long double square) {
    return erfl(sqrtl(square)) / sqrtl(square);
}

static PeRef erf_below_one(PeBuilder b, PeRef x) {
    static const PeCurve curve = {erf_over_x, 0, 1, 13, 7};
    return pe_multiply(b, x, pe_polynomial(b, &curve, pe_multiply(b, x, x)));
}

PeRef pe_erf(PeBuilder b, PeRef x) {
    PeRef size = pe_magnitude(b, x), large = pe_plus(b, -erfc_of_magnitude(b, size), 1);
    return pe_flip_sign(b, pe_choose(b, pe_is_below(b, size, 1), erf_below_one(b, size), large), x);
}

PeRef pe_erfc(PeBuilder b, PeRef x) {
    PeRef size = pe_magnitude(b, x), tail = erfc_of_magnitude(b, size);
    PeRef large = pe_choose(b, pe_is_below(b, x, 0), pe_plus(b, -tail, 2), tail);
    return pe_choose(b, pe_is_below(b, size, 0.5), pe_plus(b, -erf_below_one(b, x), 1), large);
}

/* factor * e^log, since either could overflow alone. */
typedef struct Gamma {
    PePair log;
    PeRef factor;
} Gamma;

static long double log_gamma_near_two(long double f) {
    return lgammal_r(2 + f, &(int){0}) / f;
}

/* Gamma(x + 1) = x Gamma(x) leads to the neighbourhood of 2. */
static Gamma gamma_by_recurrence(PeBuilder b, PeRef x) {
    static const PeCurve curve = {log_gamma_near_two, -0.5, 0.5, 20, 12};
    PeRef n = pe_rint(b, x), f = pe_add(b, x, -n), one = pe_real(b, 1), above = one, below = one;
    for (int j = 0; j < STIRLING_START; j++) {
        PeRef term = pe_plus(b, f, j), is_passed = pe_at_least(b, n, pe_real(b, j + 1));
        if (j < 2)
            below = pe_multiply(b, below, pe_choose(b, is_passed, one, term));
        else
            above = pe_multiply(b, above, pe_choose(b, is_passed, term, one));
    }
    return (Gamma){{pe_multiply(b, f, pe_polynomial(b, &curve, f)), 0}, pe_divide(b, above, below)};
}

static PePair log_gamma_by_stirling(PeBuilder b, PeRef x) {
    /* B(2k) / (2k (2k - 1)), from Bernoulli's numbers. */
    static const double terms[] = {1.0 / 12,   -1.0 / 360,      1.0 / 1260, -1.0 / 1680,
                                   1.0 / 1188, -691.0 / 360360, 1.0 / 156};
    PeRef inverse = pe_divide(b, pe_real(b, 1), x), square = pe_multiply(b, inverse, inverse);
    PeRef series = pe_real(b, terms[COUNT_OF(terms) - 1]);
    for (int k = COUNT_OF(terms) - 2; k >= 0; k--)
        series = pe_fma(b, series, square, pe_real(b, terms[k]));
    series = pe_fma(b, series, inverse, pe_real(b, (double)(logl(2 * M_PIl) / 2 - 0.5L)));
    /* (x - 1/2)(log x - 1) + series */
    PePair log = pe_precise_log(b, x);
    log.high = pe_plus(b, log.high, -1);
    PePair product = pe_pair_product(b, log, (PePair){pe_plus(b, x, -0.5), 0});
    return pe_pair_plus(b, pe_ordered_sum(b, product.high, series), product.low);
}

static PeRef sine_of_half_turns(PeBuilder b, PeRef x) {
    PeRef n = pe_rint(b, x), half = pe_times(b, n, 0.5);
    PeRef is_odd = pe_not(b, pe_at_least(b, pe_floor(b, half), half));
    return pe_negate_if(b, is_odd, pe_sin(b, pe_times(b, pe_add(b, x, -n), M_PI)));
}

/* Gamma(-x) = -pi / (x sin(pi x) Gamma(x)) */
static Gamma gamma_in_parts(PeBuilder b, PeRef x) {
    PeRef size = pe_magnitude(b, x), is_small = pe_is_below(b, size, STIRLING_START);
    PeRef is_negative = pe_has_sign(b, x);
    Gamma small = gamma_by_recurrence(b, size);
    PePair large = log_gamma_by_stirling(b, size);
    PeRef high = pe_choose(b, is_small, small.log.high, large.high);
    PeRef low = pe_zero_unless(b, pe_not(b, pe_either(b, is_small, pe_is_infinite(b, large.high))), large.low);
    PeRef factor = pe_choose(b, is_small, small.factor, pe_real(b, 1));
    PeRef reflected =
        pe_divide(b, pe_real(b, -M_PI), pe_multiply(b, pe_multiply(b, size, factor), sine_of_half_turns(b, size)));
    return (Gamma){{pe_negate_if(b, is_negative, high), pe_negate_if(b, is_negative, low)},
                   pe_choose(b, is_negative, reflected, factor)};
}

PeRef pe_lgamma(PeBuilder b, PeRef x) {
    Gamma gamma = gamma_in_parts(b, x);
    PeRef log = pe_pair_value(b, pe_pair_plus(b, gamma.log, pe_log(b, pe_magnitude(b, gamma.factor))));
    return pe_choose(b, pe_is_infinite(b, x), pe_magnitude(b, x), log);
}

PeRef pe_tgamma(PeBuilder b, PeRef x) {
    Gamma gamma = gamma_in_parts(b, x);
    PeRef is_pole = pe_both(b, pe_is_below(b, x, 0), pe_at_least(b, pe_floor(b, x), x));
    return pe_nan_if(b, is_pole, pe_multiply(b, gamma.factor, pe_exp_of_pair(b, gamma.log)));
}
