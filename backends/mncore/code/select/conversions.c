#include "backends/mncore/code/select/conversions.h"

PeRef pe_unwrapped(PeBuilder b, IrTypeKind type, PeRef x) {
    int spare = PE_CELL_BITS - pe_bits_of(type);
    PeRef shift = pe_cell(b.graph, (MnCell)spare), mask = pe_cell(b.graph, UINT64_MAX >> spare);
    const PeNode *node = pe_node(b.graph, x), *inner = pe_node(b.graph, node->inputs[0]);
    if (node->opcode == OP_AND && node->inputs[1] == mask)
        return node->inputs[0];
    bool extends = node->opcode == OP_SHIFT_RIGHT && node->inputs[1] == shift && inner->opcode == OP_SHIFT_LEFT &&
                   inner->inputs[1] == shift;
    return extends ? inner->inputs[0] : x;
}

PeRef pe_wrap(PeBuilder b, IrTypeKind type, PeRef x) {
    MnCell spare = (MnCell)(PE_CELL_BITS - pe_bits_of(type));
    x = pe_unwrapped(b, type, x);
    if (!mn_is_signed(type))
        return pe_with_cell(b, OP_AND, x, UINT64_MAX >> spare);
    return pe_with_cell(b, OP_SHIFT_RIGHT, pe_with_cell(b, OP_SHIFT_LEFT, x, spare), spare);
}

PeRef pe_real_of_small(PeBuilder b, PeRef x) {
    b = pe_builder_for(b, IR_F64);
    return pe_plus(b, pe_with_cell(b, OP_ADD, x, pe_double_bits(PE_ROUNDER)), -PE_ROUNDER);
}

/* Each word becomes a double exactly, so only their sum is rounded. */
static PeRef real_of_long(PeBuilder b, IrTypeKind type, PeRef x) {
    const double high_rounder = PE_ROUNDER * 0x1p32;
    PeRef high = pe_with_cell(b, type == IR_I64 ? OP_SHIFT_RIGHT : OP_U_SHIFT_RIGHT, x, PE_WORD_BITS);
    PeRef low = pe_with_cell(b, OP_OR, pe_with_cell(b, OP_AND, x, PE_LOW_WORD), pe_double_bits(0x1p52));
    high = pe_with_cell(b, OP_ADD, high, pe_double_bits(high_rounder));
    return pe_add(b, pe_plus(b, high, -(high_rounder + 0x1p52)), low);
}

/* Rounding to a double and then to a float could go the wrong way. So the bits that a double has no room for become one
 * bit that says whether any was set. */
static PeRef with_sticky_bit(PeBuilder b, IrTypeKind type, PeRef x) {
    const MnCell lost_bits = 0x7ff, limit = (MnCell)1 << pe_double.precision;
    PeRef carry = pe_with_cell(b, OP_ADD, pe_with_cell(b, OP_AND, x, lost_bits), lost_bits);
    PeRef sticky = pe_with_cell(b, OP_AND, pe_binary(b, OP_OR, x, carry), ~lost_bits);
    PeRef size = pe_with_cell(b, OP_ADD, x, type == IR_I64 ? limit / 2 : 0);
    return pe_choose(b, pe_test(b, OP_U_AT_LEAST, size, pe_cell(b.graph, limit)), sticky, x);
}

static PeRef real_of_integer(PeBuilder b, IrTypeKind to, IrTypeKind from, PeRef x) {
    if (from == IR_BOOL)
        return pe_zero_unless(b, x, pe_cell(b.graph, mn_cell_of_real(to, 1)));
    if (pe_bits_of(from) < PE_CELL_BITS)
        x = pe_real_of_small(b, x);
    else
        x = real_of_long(b, from, to == IR_F32 ? with_sticky_bit(b, from, x) : x);
    return pe_convert(b, to, IR_F64, x);
}

static bool holds_all_of(IrTypeKind to, IrTypeKind from) {
    return from == IR_BOOL || (pe_bits_of(to) > pe_bits_of(from) && (mn_is_signed(to) || !mn_is_signed(from)));
}

PeRef pe_convert(PeBuilder b, IrTypeKind to, IrTypeKind from, PeRef x) {
    b = pe_builder_for(b, IR_F64);
    if (to == from)
        return x;
    if (to == IR_BOOL)
        return pe_not(b, mn_is_real(from) ? pe_is_zero(pe_builder_for(b, from), x) : pe_test(b, OP_IS_ZERO, x, 0));
    if (!mn_is_real(from))
        return mn_is_real(to) ? real_of_integer(b, to, from, x) : holds_all_of(to, from) ? x : pe_wrap(b, to, x);
    if (from == IR_F32)
        return pe_convert(b, to, IR_F64, pe_unary(b, OP_WIDEN, x));
    if (to == IR_F32)
        return pe_unary(b, OP_NARROW, x);
    return pe_wrap(b, to, pe_unary(b, to == IR_U64 ? OP_U_TRUNCATE : OP_TRUNCATE, x));
}
