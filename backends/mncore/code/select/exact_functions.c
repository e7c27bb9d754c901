#include "backends/mncore/code/select/exact_functions.h"

#include "backends/mncore/code/select/conversions.h"
#include "backends/mncore/code/select/integers.h"
#include "backends/mncore/code/select/quotients.h"

#include <float.h>
#include <math.h>

enum {
    EXPONENT_BIAS = DBL_MAX_EXP - 1,
    /* A product is exact if a factor has no bit set among these low ones. */
    INEXACT_FACTOR_BITS = 16,
    MODULO_ROUNDS = 4,
    MODULO_BITS = 35, /* Of the quotient, in each round. */
};

PeRef pe_floor(PeBuilder b, PeRef x) {
    return pe_unary(b, b.format->floor, x);
}

PeRef pe_ceil(PeBuilder b, PeRef x) {
    return -pe_floor(b, -x);
}

PeRef pe_trunc(PeBuilder b, PeRef x) {
    return pe_flip_sign(b, pe_floor(b, pe_magnitude(b, x)), x);
}

/* A whole half would carry the number just below it up to 1. */
PeRef pe_round(PeBuilder b, PeRef x) {
    double almost_half = 0.5 - ldexp(0.5, -b.format->precision);
    return pe_flip_sign(b, pe_floor(b, pe_plus(b, pe_magnitude(b, x), almost_half)), x);
}

PeRef pe_rint(PeBuilder b, PeRef x) {
    PeRef size = pe_magnitude(b, x), all_integers = pe_real(b, ldexp(0.5, b.format->precision));
    PeRef rounded = pe_add(b, pe_add(b, size, all_integers), -all_integers);
    return pe_flip_sign(b, pe_choose(b, pe_test(b, OP_AT_LEAST, size, all_integers), size, rounded), x);
}

PeRef pe_copysign(PeBuilder b, PeRef x, PeRef y) {
    return pe_flip_sign(b, pe_magnitude(b, x), y);
}

PeRef pe_nextafter(PeBuilder b, PeRef x, PeRef y) {
    MnCell last_bit = b.format->fraction_bits & -b.format->fraction_bits;
    PeRef grows = pe_at_least(b, pe_flip_sign(b, y, x), pe_magnitude(b, x));
    PeRef change = pe_choose(b, grows, pe_cell(b.graph, last_bit), pe_cell(b.graph, -last_bit));
    PeRef least = pe_flip_sign(b, pe_cell(b.graph, last_bit), y);
    return pe_choose(b, pe_equal(b, x, y), y, pe_choose(b, pe_is_zero(b, x), least, pe_binary(b, OP_ADD, x, change)));
}

static PeRef exponent_of(PeBuilder b, PeRef x) {
    PeRef field = pe_with_cell(b, OP_U_SHIFT_RIGHT, pe_magnitude(b, x), PE_EXPONENT_SHIFT);
    return pe_with_cell(b, OP_SUBTRACT, field, EXPONENT_BIAS);
}

PeRef pe_ilogb(PeBuilder b, PeRef x) {
    PeRef exponent = pe_choose(b, pe_is_zero(b, x), pe_cell(b.graph, (MnCell)FP_ILOGB0), exponent_of(b, x));
    return pe_choose(b, pe_is_infinite(b, x), pe_cell(b.graph, INT32_MAX), exponent);
}

PeRef pe_logb(PeBuilder b, PeRef x) {
    PeRef exponent = pe_choose(b, pe_is_zero(b, x), pe_real(b, -INFINITY), pe_real_of_small(b, exponent_of(b, x)));
    return pe_choose(b, pe_is_infinite(b, x), pe_real(b, INFINITY), exponent);
}

PeRef pe_add_to_exponent(PeBuilder b, PeRef x, PeRef integer) {
    return pe_binary(b, OP_ADD, x, pe_with_cell(b, OP_SHIFT_LEFT, integer, PE_EXPONENT_SHIFT));
}

/* Three factors span more than the range of doubles, and one more than that of floats. */
PeRef pe_ldexp(PeBuilder b, PeRef x, PeRef integer) {
    for (int factors = b.is_for_float ? 1 : 3; factors > 0; factors--) {
        PeRef part = pe_integer_clamp(b, integer, 1 - EXPONENT_BIAS, EXPONENT_BIAS);
        x = pe_multiply(b, x, pe_add_to_exponent(b, pe_real(b, 1), part));
        integer = pe_binary(b, OP_SUBTRACT, integer, part);
    }
    return x;
}

/* Long division of magnitudes. Each part of the quotient is rounded to the nearest, so that the rest is exact. */
static PeRef modulo(PeBuilder b, PeRef x, PeRef y) {
    const MnCell inexact_bits = ((MnCell)1 << INEXACT_FACTOR_BITS) - 1;
    PeScale scale = pe_scale_for(b, y);
    PeRef divisor = pe_multiply(b, y, scale.down), rest = pe_multiply(b, x, scale.down);
    PeRef reciprocal = pe_reciprocal(b, divisor, PE_FULL_RECIPROCAL);
    PeRef is_out_of_reach = pe_at_least(b, rest, pe_times(b, divisor, ldexp(1, MODULO_ROUNDS * MODULO_BITS)));
    for (int round = 0; round < MODULO_ROUNDS; round++) {
        PeRef part = pe_with_cell(b, OP_ADD, pe_multiply(b, rest, reciprocal), inexact_bits / 2);
        part = pe_floor(b, pe_plus(b, pe_with_cell(b, OP_AND, part, ~inexact_bits), 0.5));
        rest = pe_fma(b, -part, divisor, rest);
    }
    rest = pe_add(b, rest, pe_zero_unless(b, pe_is_below(b, rest, 0), divisor));
    return pe_choose(b, pe_at_least(b, x, y), pe_nan_if(b, is_out_of_reach, pe_multiply(b, rest, scale.up)), x);
}

PeRef pe_fmod(PeBuilder b, PeRef x, PeRef y) {
    return pe_flip_sign(b, modulo(b, pe_magnitude(b, x), pe_magnitude(b, y)), x);
}

/* The rest modulo 2y tells an odd quotient from an even one, which decides a tie. */
PeRef pe_remainder(PeBuilder b, PeRef x, PeRef y) {
    y = pe_magnitude(b, y);
    PeRef rest = modulo(b, pe_magnitude(b, x), pe_times(b, y, 2)), half = pe_times(b, y, 0.5);
    PeRef once = pe_add(b, rest, -y), twice = pe_add(b, once, -y);
    PeRef lowered = pe_choose(b, pe_at_least(b, once, half), twice, once);
    PeRef stays = pe_either(b, pe_at_least(b, half, rest), pe_is_infinite(b, rest));
    return pe_flip_sign(b, pe_choose(b, stays, rest, lowered), x);
}
