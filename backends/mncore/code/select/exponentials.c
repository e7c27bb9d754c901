#include "backends/mncore/code/select/exponentials.h"

#include "backends/mncore/code/select/conversions.h"
#include "backends/mncore/code/select/exact_functions.h"
#include "backends/mncore/code/select/polynomials.h"
#include "backends/mncore/code/select/quotients.h"

#include <float.h>
#include <math.h>

/* The first is so short that its product with any exponent is exact. */
static const double ln2_high = 0x1.62e42feep-1, ln2_low = 0x1.a39ef35793c76p-33;

/* Beyond this, an exponential is 0 or infinite. */
static const double exp_limit = 1000;

/* (high + low) * 2^exponent */
typedef struct Scaled {
    PePair near_one;
    PeRef exponent;
} Scaled;

static long double exp_ratio(int k) {
    return 1.0L / (k + 2);
}

/* (e^r - 1 - r) / r^2 */
static long double exp_tail(long double r) {
    return pe_power_series(r, 0.5L, exp_ratio);
}

static PeRef integer_in(PeBuilder b, PeRef rounded) {
    return pe_binary(b, OP_SUBTRACT, rounded, pe_real(b, PE_ROUNDER));
}

static PePair exp_of_reduced(PeBuilder b, PePair r) {
    static const PeCurve tail = {exp_tail, -0.347, 0.347, 11, 6};
    PeRef whole = pe_pair_value(b, r), square = pe_multiply(b, whole, whole);
    PePair sum = pe_ordered_sum(b, pe_real(b, 1), r.high);
    return (PePair){sum.high, pe_fma(b, square, pe_polynomial(b, &tail, whole), pe_add(b, sum.low, r.low))};
}

/* x = k ln 2 + r */
static Scaled exp_in_parts(PeBuilder b, PePair x) {
    PeRef high = pe_clamp(b, x.high, -exp_limit, exp_limit);
    PeRef rounded = pe_fma(b, high, pe_real(b, M_LOG2E), pe_real(b, PE_ROUNDER)), k = pe_plus(b, rounded, -PE_ROUNDER);
    PePair r = {pe_fma(b, k, pe_real(b, -ln2_high), high), pe_times(b, k, -ln2_low)};
    if (x.low) /* It means nothing if the high part has overflowed. */
        r = pe_pair_plus(b, r, pe_clamp(b, x.low, -0x1p-8, 0x1p-8));
    return (Scaled){exp_of_reduced(b, r), integer_in(b, rounded)};
}

/* Half of the exponent goes through a product, which overflows and underflows as it should. */
static PeRef value_of_scaled(PeBuilder b, Scaled x) {
    PeRef half = pe_with_cell(b, OP_SHIFT_RIGHT, x.exponent, 1), rest = pe_binary(b, OP_SUBTRACT, x.exponent, half);
    return pe_multiply(b, pe_add_to_exponent(b, pe_pair_value(b, x.near_one), half),
                       pe_add_to_exponent(b, pe_real(b, 1), rest));
}

PeRef pe_exp_of_pair(PeBuilder b, PePair x) {
    return value_of_scaled(b, exp_in_parts(b, x));
}

PeRef pe_exp(PeBuilder b, PeRef x) {
    return pe_exp_of_pair(b, (PePair){x, 0});
}

PeRef pe_exp2(PeBuilder b, PeRef x) {
    x = pe_clamp(b, x, -2 * exp_limit, 2 * exp_limit);
    PeRef rounded = pe_plus(b, x, PE_ROUNDER), fraction = pe_add(b, x, -pe_plus(b, rounded, -PE_ROUNDER));
    PePair r = pe_pair_product(b, (PePair){fraction, 0}, pe_pair_of(b, M_LN2l));
    return value_of_scaled(b, (Scaled){exp_of_reduced(b, r), integer_in(b, rounded)});
}

/* Beyond this, 1 is nothing beside an exponential. */
static const double exp_dwarfs_one = 40;

PeRef pe_expm1(PeBuilder b, PeRef x) {
    Scaled e = exp_in_parts(b, (PePair){pe_max(b, x, pe_real(b, -exp_dwarfs_one)), 0});
    PeRef power = pe_add_to_exponent(b, pe_real(b, 1), e.exponent);
    PeRef moderate = pe_fma(b, e.near_one.low, power, pe_fma(b, e.near_one.high, power, pe_real(b, -1)));
    return pe_choose(b, pe_is_below(b, x, exp_dwarfs_one), moderate, value_of_scaled(b, e));
}

static PeRef half_exp(PeBuilder b, PeRef x) {
    Scaled e = exp_in_parts(b, (PePair){x, 0});
    return value_of_scaled(b, (Scaled){e.near_one, pe_with_cell(b, OP_SUBTRACT, e.exponent, 1)});
}

PeRef pe_cosh(PeBuilder b, PeRef x) {
    PeRef half = half_exp(b, pe_magnitude(b, x));
    return pe_add(b, half, pe_divide(b, pe_real(b, 0.25), half));
}

PeRef pe_sinh(PeBuilder b, PeRef x) {
    PeRef size = pe_magnitude(b, x), e = pe_expm1(b, size);
    PeRef moderate = pe_times(b, pe_add(b, e, pe_divide(b, e, pe_plus(b, e, 1))), 0.5);
    return pe_flip_sign(b, pe_choose(b, pe_is_below(b, size, exp_dwarfs_one), moderate, half_exp(b, size)), x);
}

PeRef pe_tanh(PeBuilder b, PeRef x) {
    PeRef e = pe_expm1(b, pe_min(b, pe_times(b, pe_magnitude(b, x), 2), pe_real(b, exp_dwarfs_one)));
    return pe_flip_sign(b, pe_divide(b, e, pe_plus(b, e, 2)), x);
}

/* x = 2^k (1 + s) / (1 - s), so its logarithm is k ln 2 + 2(s + s^3/3 + s^5/5 + ...). */
typedef struct Logarithm {
    PeRef k;
    PePair s;
} Logarithm;

static const double largest_s_squared = 0.02945;

static long double cubic_ratio(int k) {
    return (2 * k + 1) / (2.0L * k + 3);
}

static long double from_cubic_term(long double square) {
    return pe_power_series(square, 2 / 3.0L, cubic_ratio);
}

static long double quintic_ratio(int k) {
    return cubic_ratio(k + 1);
}

static long double from_quintic_term(long double square) {
    return pe_power_series(square, 2 / 5.0L, quintic_ratio);
}

static Logarithm reduce_for_log(PeBuilder b, PeRef x) {
    PeRef k = pe_with_cell(b, OP_SHIFT_RIGHT, pe_binary(b, OP_SUBTRACT, x, pe_real(b, M_SQRT1_2)), PE_EXPONENT_SHIFT);
    PeRef m = pe_binary(b, OP_SUBTRACT, x, pe_with_cell(b, OP_SHIFT_LEFT, k, PE_EXPONENT_SHIFT));
    PeRef above = pe_plus(b, m, -1);
    PePair below = pe_ordered_sum(b, pe_real(b, 2), above);
    PeRef reciprocal = pe_reciprocal(b, below.high, b.is_for_float ? PE_QUICK_RECIPROCAL : PE_FULL_RECIPROCAL);
    PeRef s = pe_multiply(b, above, reciprocal);
    PeRef rest = pe_fma(b, -s, below.low, pe_fma(b, -s, below.high, above));
    return (Logarithm){pe_real_of_small(b, k), {s, b.is_for_float ? 0 : pe_multiply(b, rest, reciprocal)}};
}

/* k ln 2 + 2s */
static PePair leading_terms(PeBuilder b, Logarithm log) {
    PePair sum = pe_ordered_sum(b, pe_times(b, log.k, ln2_high), pe_times(b, log.s.high, 2));
    sum.low = pe_fma(b, log.k, pe_real(b, ln2_low), sum.low);
    return pe_pair_plus(b, sum, log.s.low ? pe_times(b, log.s.low, 2) : 0);
}

/* Its low part may be a hundredth of the whole. */
static PePair plain_log(PeBuilder b, PeRef x) {
    static const PeCurve tail = {from_cubic_term, 0, largest_s_squared, 7, 5};
    Logarithm log = reduce_for_log(b, x);
    PeRef square = pe_multiply(b, log.s.high, log.s.high);
    PePair sum = leading_terms(b, log);
    sum.low = pe_fma(b, pe_multiply(b, square, log.s.high), pe_polynomial(b, &tail, square), sum.low);
    return sum;
}

PePair pe_precise_log(PeBuilder b, PeRef x) {
    static const PeCurve tail = {from_quintic_term, 0, largest_s_squared, 8, 8};
    if (b.is_for_float)
        return (PePair){pe_pair_value(b, plain_log(b, x)), 0};
    Logarithm log = reduce_for_log(b, x);
    PePair square = pe_pair_product(b, log.s, log.s), cube = pe_pair_product(b, square, log.s);
    PePair cubic = pe_pair_product(b, cube, pe_pair_of(b, 2 / 3.0L)), leading = leading_terms(b, log);
    PePair sum = pe_ordered_sum(b, leading.high, cubic.high);
    PeRef small = pe_add(b, sum.low, pe_add(b, leading.low, cubic.low));
    PeRef fifth = pe_multiply(b, cube.high, square.high);
    return pe_ordered_sum(b, sum.high, pe_fma(b, fifth, pe_polynomial(b, &tail, square.high), small));
}

static PeRef with_ends_of_log(PeBuilder b, PeRef x, PeRef log) {
    log = pe_choose(b, pe_is_zero(b, x), pe_real(b, -INFINITY), pe_choose(b, pe_is_infinite(b, x), x, log));
    return pe_nan_if(b, pe_at_least(b, pe_real(b, -DBL_MIN), x), log);
}

PeRef pe_log(PeBuilder b, PeRef x) {
    return with_ends_of_log(b, x, pe_pair_value(b, plain_log(b, x)));
}

static PeRef log_times(PeBuilder b, PeRef x, long double factor) {
    PePair log = plain_log(b, x);
    log = pe_pair_product(b, pe_ordered_sum(b, log.high, log.low), pe_pair_of(b, factor));
    return with_ends_of_log(b, x, pe_pair_value(b, log));
}

PeRef pe_log2(PeBuilder b, PeRef x) {
    return log_times(b, x, M_LOG2El);
}

PeRef pe_log10(PeBuilder b, PeRef x) {
    return log_times(b, x, M_LOG10El);
}

/* What the rounding of 1 + x loses is put back through the slope. */
PeRef pe_log1p(PeBuilder b, PeRef x) {
    PePair sum = pe_exact_sum(b, pe_real(b, 1), x);
    PePair log = pe_pair_plus(b, plain_log(b, sum.high), pe_divide(b, sum.low, sum.high));
    return with_ends_of_log(b, sum.high, pe_pair_value(b, log));
}

/* size^y */
static PeRef power_of_magnitude(PeBuilder b, PeRef size, PePair y) {
    PePair log = pe_precise_log(b, size);
    log.high =
        pe_choose(b, pe_is_zero(b, size), pe_real(b, -INFINITY), pe_choose(b, pe_is_infinite(b, size), size, log.high));
    return pe_exp_of_pair(b, pe_pair_product(b, log, y));
}

static PeRef is_integer(PeBuilder b, PeRef x) {
    return pe_at_least(b, pe_floor(b, x), x);
}

PeRef pe_pow(PeBuilder b, PeRef x, PeRef y) {
    if (y == pe_real(b, 1) || y == pe_real(b, 2))
        return y == pe_real(b, 1) ? x : pe_multiply(b, x, x);
    PeRef size = pe_magnitude(b, x), power = power_of_magnitude(b, size, (PePair){y, 0});
    PeRef is_odd = pe_both(b, is_integer(b, y), pe_not(b, is_integer(b, pe_times(b, y, 0.5))));
    PeRef is_negative = pe_both(b, pe_is_below(b, x, 0), pe_not(b, pe_is_infinite(b, x)));
    power = pe_flip_sign(b, power, pe_zero_unless(b, is_odd, x));
    return pe_nan_if(b, pe_both(b, is_negative, pe_not(b, is_integer(b, y))), power);
}

PeRef pe_cbrt(PeBuilder b, PeRef x) {
    return pe_flip_sign(b, power_of_magnitude(b, pe_magnitude(b, x), pe_pair_of(b, 1 / 3.0L)), x);
}

/* log(1 + moderate), or log(2x) where x is so large that its square could overflow. */
static PeRef inverse_hyperbolic(PeBuilder b, PeRef x, PeRef moderate) {
    PeRef is_large = pe_at_least(b, x, pe_real(b, 0x1p60));
    PeRef log = pe_log1p(b, pe_choose(b, is_large, x, moderate));
    return pe_add(b, log, pe_zero_unless(b, is_large, pe_real(b, M_LN2)));
}

PeRef pe_asinh(PeBuilder b, PeRef x) {
    PeRef size = pe_magnitude(b, x), square = pe_multiply(b, size, size);
    PeRef excess = pe_divide(b, square, pe_plus(b, pe_sqrt(b, pe_plus(b, square, 1)), 1));
    return pe_flip_sign(b, inverse_hyperbolic(b, size, pe_add(b, size, excess)), x);
}

PeRef pe_acosh(PeBuilder b, PeRef x) {
    PeRef t = pe_plus(b, x, -1), root = pe_sqrt(b, pe_fma(b, t, t, pe_times(b, t, 2)));
    return pe_nan_if(b, pe_is_below(b, x, 1), inverse_hyperbolic(b, x, pe_add(b, t, root)));
}

PeRef pe_atanh(PeBuilder b, PeRef x) {
    PeRef size = pe_magnitude(b, x), gap = pe_plus(b, -size, 1);
    PeRef half = pe_times(b, pe_log1p(b, pe_divide(b, pe_times(b, size, 2), gap)), 0.5);
    return pe_nan_if(b, pe_is_below(b, gap, 0), pe_flip_sign(b, half, x));
}
