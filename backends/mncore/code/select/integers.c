#include "backends/mncore/code/select/integers.h"

#include "backends/mncore/code/select/conversions.h"
#include "backends/mncore/code/select/quotients.h"

#include <assert.h>

enum { MOST_LIMBS = 3, MOST_SHIFTED_TERMS = 7 };

typedef struct Division {
    PeRef quotient, remainder;
} Division;

static PeRef negated(PeBuilder b, PeRef x) {
    return pe_binary(b, OP_SUBTRACT, pe_cell(b.graph, 0), x);
}

/* The factor is written with the digits 1, 0 and -1, so that a run of ones costs two terms. */
static PeRef multiply_by_shifts(PeBuilder b, int bits, PeRef x, MnCell factor) {
    PeRef sum = 0;
    for (int shift = 0; shift < bits; shift++, factor >>= 1) {
        if (!(factor & 1))
            continue;
        bool subtracts = factor & 2;
        PeRef term = pe_with_cell(b, OP_SHIFT_LEFT, x, (MnCell)shift);
        sum = sum ? pe_binary(b, subtracts ? OP_SUBTRACT : OP_ADD, sum, term) : subtracts ? negated(b, term) : term;
        factor += subtracts;
    }
    return sum ? sum : pe_cell(b.graph, 0);
}

static int count_shifted_terms(int bits, MnCell factor) {
    return __builtin_popcountll(((3 * factor ^ factor) >> 1) << (PE_CELL_BITS - bits));
}

/* Long multiplication, in limbs so short that each column's sum is exact in a double. */
static PeRef multiply_by_limbs(PeBuilder b, int bits, PeRef x, PeRef y) {
    int count = bits > PE_WORD_BITS ? MOST_LIMBS : 2, width = (bits + count - 1) / count;
    PeRef limbs[2][MOST_LIMBS], rounder = pe_real(b, PE_ROUNDER), product = negated(b, rounder);
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < count; i++) {
            PeRef shifted = pe_with_cell(b, OP_U_SHIFT_RIGHT, side ? y : x, (MnCell)i * width);
            limbs[side][i] = pe_real_of_small(b, pe_with_cell(b, OP_AND, shifted, ((MnCell)1 << width) - 1));
        }
    /* In all columns but the first, the shift drops the rounder's own bits. */
    for (int column = 0; column < count; column++) {
        PeRef sum = rounder;
        for (int i = 0; i <= column; i++)
            sum = pe_fma(b, limbs[0][i], limbs[1][column - i], sum);
        product = pe_binary(b, OP_ADD, product, pe_with_cell(b, OP_SHIFT_LEFT, sum, (MnCell)column * width));
    }
    return product;
}

/* Only the low `bits` are right. */
static PeRef multiply(PeBuilder b, int bits, PeRef x, PeRef y) {
    MnCell factor;
    for (int side = 0; side < 2; side++)
        if (pe_is_constant(b.graph, side ? x : y, &factor) && count_shifted_terms(bits, factor) <= MOST_SHIFTED_TERMS)
            return multiply_by_shifts(b, bits, side ? y : x, factor);
    return multiply_by_limbs(b, bits, x, y);
}

static PeRef sign_of(PeBuilder b, IrTypeKind type, PeRef x) {
    return mn_is_signed(type) ? pe_with_cell(b, OP_SHIFT_RIGHT, x, PE_CELL_BITS - 1) : pe_cell(b.graph, 0);
}

/* `sign` is 0 or -1. */
static PeRef times_sign(PeBuilder b, PeRef x, PeRef sign) {
    return pe_binary(b, OP_SUBTRACT, pe_binary(b, OP_XOR, x, sign), sign);
}

static Division divide_by_power_of_two(PeBuilder b, IrTypeKind type, PeRef x, MnCell divisor) {
    PeRef bias = pe_with_cell(b, OP_AND, sign_of(b, type, x), divisor - 1), biased = pe_binary(b, OP_ADD, x, bias);
    PeOpcode shift = mn_is_signed(type) ? OP_SHIFT_RIGHT : OP_U_SHIFT_RIGHT;
    return (Division){pe_with_cell(b, shift, biased, (MnCell)__builtin_ctzll(divisor)),
                      pe_binary(b, OP_SUBTRACT, pe_with_cell(b, OP_AND, biased, divisor - 1), bias)};
}

/* A quotient of words that is no integer is short of the next by a part in 2^32. So a reciprocal that is too large by
 * less than that lifts only the exact quotients over their integer. */
static Division divide_words(PeBuilder b, PeRef x, PeRef y) {
    const MnCell excess = 1 << 18; /* In units of the last place: between 2^-35 and 2^-34 of it. */
    PeRef dividend = pe_real_of_small(b, x), divisor = pe_real_of_small(b, y);
    PeRef reciprocal = pe_with_cell(b, OP_ADD, pe_reciprocal(b, divisor, PE_QUICK_RECIPROCAL), excess);
    PeRef quotient = pe_unary(b, OP_TRUNCATE, pe_multiply(b, dividend, reciprocal));
    return (Division){quotient, pe_unary(b, OP_TRUNCATE, pe_fma(b, -pe_real_of_small(b, quotient), divisor, dividend))};
}

/* Two estimates that are never too large leave less than twice the divisor. */
static Division divide_magnitudes(PeBuilder b, PeRef x, PeRef y) {
    const MnCell shortfall = 1 << 18;
    PeRef reciprocal = pe_reciprocal(b, pe_convert(b, IR_F64, IR_U64, y), PE_QUICK_RECIPROCAL);
    reciprocal = pe_with_cell(b, OP_SUBTRACT, reciprocal, shortfall);
    PeRef quotient = pe_cell(b.graph, 0);
    for (int round = 0; round < 2; round++) {
        PeRef part = pe_unary(b, OP_U_TRUNCATE, pe_multiply(b, pe_convert(b, IR_F64, IR_U64, x), reciprocal));
        x = pe_binary(b, OP_SUBTRACT, x, multiply(b, PE_CELL_BITS, part, y));
        quotient = pe_binary(b, OP_ADD, quotient, part);
    }
    PeRef is_short = pe_test(b, OP_U_AT_LEAST, x, y);
    return (Division){pe_binary(b, OP_ADD, quotient, is_short),
                      pe_binary(b, OP_SUBTRACT, x, pe_zero_unless(b, is_short, y))};
}

static Division divide(PeBuilder b, IrTypeKind type, PeRef x, PeRef y) {
    MnCell divisor;
    if (pe_is_constant(b.graph, y, &divisor) && (int64_t)divisor > 0 && !(divisor & (divisor - 1)))
        return divide_by_power_of_two(b, type, x, divisor);
    if (pe_bits_of(type) <= PE_WORD_BITS)
        return divide_words(b, x, y);
    PeRef x_sign = sign_of(b, type, x), y_sign = sign_of(b, type, y);
    Division division = divide_magnitudes(b, times_sign(b, x, x_sign), times_sign(b, y, y_sign));
    return (Division){times_sign(b, division.quotient, pe_binary(b, OP_XOR, x_sign, y_sign)),
                      times_sign(b, division.remainder, x_sign)};
}

/* The low bits of these depend only on the low bits of their operands, so a chain of them is wrapped once. */
static PeRef wrapping_operator(PeBuilder b, IrExprKind operation, IrTypeKind type, PeRef x, PeRef y) {
    x = pe_unwrapped(b, type, x);
    switch (operation) {
    case IR_NEGATE:
        return negated(b, x);
    case IR_COMPLEMENT:
        return pe_with_cell(b, OP_XOR, x, UINT64_MAX);
    case IR_SHIFT_LEFT:
        return pe_binary(b, OP_SHIFT_LEFT, x, y);
    case IR_MULTIPLY:
        return multiply(b, pe_bits_of(type), x, pe_unwrapped(b, type, y));
    default:
        assert(operation == IR_ADD || operation == IR_SUBTRACT);
        return pe_binary(b, operation == IR_ADD ? OP_ADD : OP_SUBTRACT, x, pe_unwrapped(b, type, y));
    }
}

PeRef pe_integer_operator(PeBuilder b, IrExprKind operation, IrTypeKind type, PeRef x, PeRef y) {
    switch (operation) {
    case IR_BIT_AND:
        return pe_binary(b, OP_AND, x, y);
    case IR_BIT_OR:
        return pe_binary(b, OP_OR, x, y);
    case IR_BIT_XOR:
        return pe_binary(b, OP_XOR, x, y);
    case IR_SHIFT_RIGHT:
        return pe_binary(b, mn_is_signed(type) ? OP_SHIFT_RIGHT : OP_U_SHIFT_RIGHT, x, y);
    case IR_DIVIDE:
        return divide(b, type, x, y).quotient;
    case IR_REMAINDER:
        return divide(b, type, x, y).remainder;
    default:
        return pe_wrap(b, type, wrapping_operator(b, operation, type, x, y));
    }
}

PeRef pe_integer_at_least(PeBuilder b, IrTypeKind type, PeRef x, PeRef y) {
    return pe_test(b, type == IR_U64 ? OP_U_AT_LEAST : OP_AT_LEAST, x, y);
}

PeRef pe_integer_clamp(PeBuilder b, PeRef x, int64_t low, int64_t high) {
    return pe_with_cell(b, OP_MIN, pe_with_cell(b, OP_MAX, x, (MnCell)low), (MnCell)high);
}

/* Neighbouring fields are added, and so grow twice as wide each time. */
PeRef pe_count_ones(PeBuilder b, PeRef x) {
    for (int width = 1; width < PE_CELL_BITS; width *= 2) {
        MnCell even_fields = UINT64_MAX / (((MnCell)1 << width) + 1);
        PeRef odd = pe_with_cell(b, OP_AND, pe_with_cell(b, OP_U_SHIFT_RIGHT, x, (MnCell)width), even_fields);
        x = pe_binary(b, OP_ADD, pe_with_cell(b, OP_AND, x, even_fields), odd);
    }
    return x;
}

PeRef pe_leading_zeros(PeBuilder b, PeRef x) {
    for (int width = 1; width < PE_CELL_BITS; width *= 2)
        x = pe_binary(b, OP_OR, x, pe_with_cell(b, OP_U_SHIFT_RIGHT, x, (MnCell)width));
    return pe_count_ones(b, pe_with_cell(b, OP_XOR, x, UINT64_MAX));
}
