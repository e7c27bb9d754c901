#include "backends/mncore/code/select/quotients.h"

#include "backends/mncore/code/select/polynomials.h"

#include <math.h>

/* Less the bits of x, this gives the bits of a number within 5.1% of 1 / x. */
static const MnCell reciprocal_seed = 0x7fde623800000000;

static PeRef cell_minus(PeBuilder b, MnCell cell, PeRef x) {
    return pe_binary(b, OP_SUBTRACT, pe_cell(b.graph, cell), x);
}

/* With e = 1 - xr, the reciprocal is r(1 + e + e^2 + ...). */
PeRef pe_reciprocal(PeBuilder b, PeRef x, PeAccuracy accuracy) {
    PeRef r = cell_minus(b, reciprocal_seed, x), one = pe_real(b, 1);
    for (int round = 0; round < 2; round++) {
        PeRef e = pe_fma(b, -x, r, one);
        r = pe_fma(b, r, pe_fma(b, e, e, e), r);
    }
    return accuracy == PE_QUICK_RECIPROCAL ? r : pe_fma(b, r, pe_fma(b, -x, r, one), r);
}

/* The sign and fraction of x, with the exponent of `power`. */
static PeRef with_exponent_of(PeBuilder b, PeRef x, double power) {
    return pe_with_cell(b, OP_OR, pe_with_cell(b, OP_AND, x, ~pe_double.exponent_bits), pe_double_bits(power));
}

static PeRef power_in(PeBuilder b, PeRef x) {
    return pe_with_cell(b, OP_AND, x < 0 ? -x : x, pe_double.exponent_bits);
}

/* 2 / power_in(x), which also turns 0 and infinity into each other. */
static PeRef opposite_power(PeBuilder b, PeRef x) {
    return cell_minus(b, pe_double.exponent_bits, power_in(b, x));
}

/* The reciprocal's two parts have one sign, so that an infinity stays what it is. */
static PeRef divide_by_constant(PeBuilder b, PeRef x, double y) {
    double high = 1 / y;
    if (fma(-high, y, 1) < 0)
        high = nextafter(high, 0);
    double low = fma(-high, y, 1) / y;
    if (low == 0 || b.is_for_float)
        return pe_times(b, x, 1 / y);
    return pe_fma(b, x, pe_real(b, high), pe_times(b, x, low));
}

PeRef pe_divide(PeBuilder b, PeRef x, PeRef y) {
    MnCell cell;
    double constant = pe_is_constant(b.graph, y, &cell) ? mn_cell_to_real(IR_F64, cell) : 0;
    if (fabs(constant) > 0x1p-64 && fabs(constant) < 0x1p64)
        return divide_by_constant(b, x, constant);
    PeRef divisor = with_exponent_of(b, y, 2), y_power = opposite_power(b, y);
    if (b.is_for_float)
        return pe_multiply(b, x, pe_multiply(b, pe_reciprocal(b, divisor, PE_FULL_RECIPROCAL), y_power));
    PeRef dividend = with_exponent_of(b, x, 1), x_power = power_in(b, x);
    PeRef r = pe_reciprocal(b, divisor, PE_QUICK_RECIPROCAL), q = pe_multiply(b, dividend, r);
    q = pe_fma(b, pe_fma(b, -divisor, q, dividend), r, q);
    /* It is below 1, so the larger power cannot make it overflow. */
    q = pe_multiply(b, q, pe_binary(b, OP_U_MAX, x_power, y_power));
    return pe_multiply(b, q, pe_binary(b, OP_U_MIN, x_power, y_power));
}

/* x = reduced * 4^k, and `guess` is a float close to 1 / sqrt(reduced). */
typedef struct Root {
    PeRef reduced, guess;
    PeRef exponent; /* k, in the place of an exponent. */
} Root;

static long double root_ratio(int k) {
    return (2 * k + 1) / (2.0L * k + 2);
}

/* With e = 1 - xy^2, the reciprocal root is y(1 + e * this). */
static long double root_correction(long double e) {
    return pe_power_series(e, 0.5L, root_ratio);
}

static PeRef improved_root(PeBuilder b, PeRef x, PeRef y, const PeCurve *correction) {
    PeRef e = pe_fma(b, -x, pe_multiply(b, y, y), pe_real(b, 1));
    return pe_fma(b, pe_multiply(b, y, e), pe_polynomial(b, correction, e), y);
}

/* Floats multiply twice as fast, and the square of one is exact as a double. */
static Root start_root(PeBuilder b, PeRef x, int terms) {
    const double seed_error = 0.056; /* In e. */
    PeRef reduced = pe_with_cell(b, OP_AND, x, pe_double.fraction_bits | PE_EXPONENT_UNIT);
    reduced = pe_with_cell(b, OP_OR, reduced, pe_double_bits(0.5));
    PeRef narrow = pe_unary(b, OP_NARROW, reduced), seed = pe_unary(b, OP_F_ROOT_SEED, narrow);
    PeCurve correction = {root_correction, -seed_error, seed_error, terms, terms};
    PeRef guess = improved_root(pe_builder_for(b, IR_F32), narrow, seed, &correction);
    return (Root){reduced, pe_unary(b, OP_WIDEN, guess),
                  pe_with_cell(b, OP_SHIFT_RIGHT, pe_binary(b, OP_SUBTRACT, x, reduced), 1)};
}

/* `root` if x is positive and finite, a NaN if it is negative, and else `at_the_ends`. */
static PeRef finish_root(PeBuilder b, PeRef x, PeRef root, PeRef at_the_ends) {
    PeRef is_special = pe_test(b, OP_U_AT_LEAST, pe_with_cell(b, OP_SUBTRACT, x, PE_EXPONENT_UNIT),
                               pe_cell(b.graph, pe_double.exponent_bits - PE_EXPONENT_UNIT));
    PeRef is_negative = pe_test(b, OP_U_AT_LEAST, x, pe_cell(b.graph, PE_SIGN_BIT | PE_EXPONENT_UNIT));
    return pe_choose(b, is_special, pe_nan_if(b, is_negative, at_the_ends), root);
}

PeRef pe_sqrt(PeBuilder b, PeRef x) {
    Root root = start_root(b, x, 4);
    PeRef half_guess = pe_with_cell(b, OP_SUBTRACT, root.guess, PE_EXPONENT_UNIT);
    PeRef s = pe_multiply(b, root.reduced, root.guess);
    for (int round = 0; round < 2; round++)
        s = pe_fma(b, pe_fma(b, -s, s, root.reduced), half_guess, s);
    return finish_root(b, x, pe_binary(b, OP_ADD, s, root.exponent), x);
}

PeRef pe_reciprocal_root(PeBuilder b, PeRef x) {
    static const PeCurve correction = {root_correction, -0x1p-15, 0x1p-15, 3, 1};
    Root root = start_root(b, x, 2);
    PeRef y = improved_root(b, root.reduced, root.guess, &correction);
    PeRef opposite = cell_minus(b, pe_double.exponent_bits, pe_with_cell(b, OP_AND, x, ~pe_double.fraction_bits));
    return finish_root(b, x, pe_binary(b, OP_SUBTRACT, y, root.exponent), opposite);
}

PeScale pe_scale_for(PeBuilder b, PeRef magnitude) {
    PeRef up = power_in(b, pe_clamp(b, magnitude, 0x1p-1000, 0x1p1000));
    return (PeScale){cell_minus(b, 2 * pe_double_bits(1), up), up};
}

PeRef pe_hypot(PeBuilder b, PeRef x, PeRef y) {
    PeScale scale = pe_scale_for(b, pe_max(b, pe_magnitude(b, x), pe_magnitude(b, y)));
    x = pe_multiply(b, x, scale.down);
    y = pe_multiply(b, y, scale.down);
    return pe_multiply(b, pe_sqrt(b, pe_fma(b, x, x, pe_multiply(b, y, y))), scale.up);
}
