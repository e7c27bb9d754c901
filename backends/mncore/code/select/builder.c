#include "backends/mncore/code/select/builder.h"

#include <math.h>

const PeFormat pe_double = {.type = IR_F64,
                            .precision = 53,
                            .exponent_bits = 0x7ff0000000000000,
                            .fraction_bits = 0x000fffffffffffff,
                            .add = OP_D_ADD,
                            .multiply = OP_D_MULTIPLY,
                            .fma = OP_D_FMA,
                            .max = OP_D_MAX,
                            .min = OP_D_MIN,
                            .floor = OP_D_FLOOR};

static const PeFormat pe_float = {.type = IR_F32,
                                  .precision = 24,
                                  .exponent_bits = 0x7f80000000000000,
                                  .fraction_bits = 0x007fffff00000000,
                                  .add = OP_F_ADD,
                                  .multiply = OP_F_MULTIPLY,
                                  .fma = OP_F_FMA,
                                  .max = OP_F_MAX,
                                  .min = OP_F_MIN,
                                  .floor = OP_F_FLOOR};

PeBuilder pe_builder_for(PeBuilder b, IrTypeKind type) {
    b.format = type == IR_F32 ? &pe_float : &pe_double;
    return b;
}

PeRef pe_unary(PeBuilder b, PeOpcode opcode, PeRef x) {
    return pe_binary(b, opcode, x, 0);
}

PeRef pe_binary(PeBuilder b, PeOpcode opcode, PeRef x, PeRef y) {
    return pe_add_node(b.graph, (PeNode){.opcode = opcode, .inputs = {x, y}});
}

PeRef pe_with_cell(PeBuilder b, PeOpcode opcode, PeRef x, MnCell y) {
    return pe_binary(b, opcode, x, pe_cell(b.graph, y));
}

static PeRef masked(PeBuilder b, PeRef mask, PeRef x) {
    return pe_add_node(b.graph, (PeNode){.opcode = OP_COPY, .inputs = {x}, .mask = mask});
}

static bool is_one(PeBuilder b, PeRef ref) {
    MnCell cell;
    return pe_is_constant(b.graph, ref, &cell) && cell == 1;
}

/* The mask that a truth was made from, or 0. */
static PeRef mask_behind(PeBuilder b, PeRef truth) {
    const PeNode *node = pe_node(b.graph, truth);
    return node->opcode == OP_COPY && is_one(b, node->inputs[0]) ? node->mask : 0;
}

/* The truth that this one denies, or 0. */
static PeRef denied_by(PeBuilder b, PeRef truth) {
    const PeNode *node = pe_node(b.graph, truth);
    return node->opcode == OP_XOR && !node->mask && is_one(b, node->inputs[1]) ? node->inputs[0] : 0;
}

PeRef pe_test(PeBuilder b, PeOpcode gives_mask, PeRef x, PeRef y) {
    return masked(b, pe_binary(b, gives_mask, x, y), pe_cell(b.graph, 1));
}

PeRef pe_not(PeBuilder b, PeRef truth) {
    return pe_with_cell(b, OP_XOR, truth, 1);
}

PeRef pe_both(PeBuilder b, PeRef first, PeRef second) {
    if (mask_behind(b, first))
        return masked(b, mask_behind(b, first), second);
    if (mask_behind(b, second))
        return masked(b, mask_behind(b, second), first);
    if (denied_by(b, first) && denied_by(b, second))
        return pe_not(b, pe_either(b, denied_by(b, first), denied_by(b, second)));
    return pe_binary(b, OP_AND, first, second);
}

PeRef pe_either(PeBuilder b, PeRef first, PeRef second) {
    if (denied_by(b, first) && denied_by(b, second))
        return pe_not(b, pe_both(b, denied_by(b, first), denied_by(b, second)));
    return pe_binary(b, OP_OR, first, second);
}

PeRef pe_mask_of(PeBuilder b, PeRef truth) {
    if (mask_behind(b, truth))
        return mask_behind(b, truth);
    return denied_by(b, truth) ? pe_unary(b, OP_IS_ZERO, denied_by(b, truth)) : pe_unary(b, OP_IS_POSITIVE, truth);
}

/* if_false ^ (if_true ^ if_false, cleared where the truth fails) */
PeRef pe_choose(PeBuilder b, PeRef truth, PeRef if_true, PeRef if_false) {
    MnCell known;
    if (pe_is_constant(b.graph, truth, &known) || if_true == if_false)
        return known ? if_true : if_false;
    if (denied_by(b, truth))
        return pe_choose(b, denied_by(b, truth), if_false, if_true);
    PeNode change = {.opcode = OP_XOR, .inputs = {if_true, if_false}, .mask = pe_mask_of(b, truth)};
    return pe_binary(b, OP_XOR, pe_add_node(b.graph, change), if_false);
}

PeRef pe_zero_unless(PeBuilder b, PeRef truth, PeRef x) {
    return pe_choose(b, truth, x, pe_cell(b.graph, 0));
}

/* A number and its negative share a register. */
PeRef pe_real(PeBuilder b, double value) {
    PeRef magnitude = pe_cell(b.graph, mn_cell_of_real(b.format->type, fabs(value)));
    return value < 0 ? -magnitude : magnitude;
}

PeRef pe_add(PeBuilder b, PeRef x, PeRef y) {
    return pe_binary(b, b.format->add, x, y);
}

PeRef pe_multiply(PeBuilder b, PeRef x, PeRef y) {
    PeRef two = pe_real(b, 2);
    if (x == two || y == two)
        return x == two ? pe_add(b, y, y) : pe_add(b, x, x);
    return pe_binary(b, b.format->multiply, x, y);
}

PeRef pe_fma(PeBuilder b, PeRef x, PeRef y, PeRef addend) {
    return pe_add_node(b.graph, (PeNode){.opcode = b.format->fma, .inputs = {x, y, addend}});
}

PeRef pe_plus(PeBuilder b, PeRef x, double y) {
    return pe_add(b, x, pe_real(b, y));
}

PeRef pe_times(PeBuilder b, PeRef x, double y) {
    return pe_multiply(b, x, pe_real(b, y));
}

PeRef pe_max(PeBuilder b, PeRef x, PeRef y) {
    return pe_binary(b, b.format->max, x, y);
}

PeRef pe_min(PeBuilder b, PeRef x, PeRef y) {
    return pe_binary(b, b.format->min, x, y);
}

PeRef pe_clamp(PeBuilder b, PeRef x, double low, double high) {
    return pe_min(b, pe_max(b, x, pe_real(b, low)), pe_real(b, high));
}

/* `fmax` would flag only half a cell. The difference of two floats, as a double, neither overflows nor underflows, and
 * equal infinities give +infinity. */
PeRef pe_at_least(PeBuilder b, PeRef x, PeRef y) {
    if (b.format == &pe_double)
        return pe_test(b, OP_D_AT_LEAST, x, y);
    return pe_test(b, OP_D_SUM_HAS_NO_SIGN, pe_unary(b, OP_WIDEN, x), -pe_unary(b, OP_WIDEN, y));
}

static bool is_constant_zero(PeBuilder b, PeRef x) {
    MnCell cell;
    return pe_is_constant(b.graph, x, &cell) && !(cell & b.format->exponent_bits);
}

PeRef pe_equal(PeBuilder b, PeRef x, PeRef y) {
    if (is_constant_zero(b, x) || is_constant_zero(b, y))
        return pe_is_zero(b, is_constant_zero(b, x) ? y : x);
    return pe_both(b, pe_at_least(b, x, y), pe_at_least(b, y, x));
}

PeRef pe_is_below(PeBuilder b, PeRef x, double bound) {
    return pe_not(b, pe_at_least(b, x, pe_real(b, bound)));
}

PeRef pe_has_sign(PeBuilder b, PeRef x) {
    return pe_test(b, OP_U_AT_LEAST, x, pe_cell(b.graph, PE_SIGN_BIT));
}

PeRef pe_is_zero(PeBuilder b, PeRef x) {
    return pe_test(b, OP_ARE_DISJOINT, x < 0 ? -x : x, pe_cell(b.graph, b.format->exponent_bits));
}

PeRef pe_is_infinite(PeBuilder b, PeRef x) {
    PeRef all = pe_cell(b.graph, b.format->exponent_bits);
    return pe_test(b, OP_ARE_SAME, pe_binary(b, OP_AND, x < 0 ? -x : x, all), all);
}

PeRef pe_is_nan(PeBuilder b, PeRef x) {
    const PeFormat *format = b.format;
    PeRef least = pe_cell(b.graph, format->exponent_bits + (format->fraction_bits & -format->fraction_bits));
    return pe_test(b, OP_AT_LEAST, pe_magnitude(b, x), least);
}

PeRef pe_nan_if(PeBuilder b, PeRef truth, PeRef x) {
    return pe_binary(b, OP_OR, x, pe_zero_unless(b, truth, pe_real(b, NAN)));
}

PeRef pe_magnitude(PeBuilder b, PeRef x) {
    return pe_with_cell(b, OP_AND, x < 0 ? -x : x, ~PE_SIGN_BIT);
}

PeRef pe_flip_sign(PeBuilder b, PeRef x, PeRef signs) {
    return pe_binary(b, OP_XOR, x, pe_with_cell(b, OP_AND, signs, PE_SIGN_BIT));
}

PeRef pe_negate_if(PeBuilder b, PeRef truth, PeRef x) {
    return pe_binary(b, OP_XOR, x, pe_zero_unless(b, truth, pe_cell(b.graph, PE_SIGN_BIT)));
}
