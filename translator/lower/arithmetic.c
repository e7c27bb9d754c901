/* C's binary operators, with the conversions that it makes for them. */
#include "translator/lower/lowering.h"

static const IrExprKind operators[NODE_KIND_COUNT] = {
    [NODE_ADD] = IR_ADD,
    [NODE_SUBTRACT] = IR_SUBTRACT,
    [NODE_MULTIPLY] = IR_MULTIPLY,
    [NODE_DIVIDE] = IR_DIVIDE,
    [NODE_REMAINDER] = IR_REMAINDER,
    [NODE_SHIFT_LEFT] = IR_SHIFT_LEFT,
    [NODE_SHIFT_RIGHT] = IR_SHIFT_RIGHT,
    [NODE_BIT_AND] = IR_BIT_AND,
    [NODE_BIT_OR] = IR_BIT_OR,
    [NODE_BIT_XOR] = IR_BIT_XOR,
    [NODE_EQUAL] = IR_EQUAL,
    [NODE_NOT_EQUAL] = IR_NOT_EQUAL,
    [NODE_LESS] = IR_LESS,
    [NODE_LESS_EQUAL] = IR_LESS_EQUAL,
    [NODE_GREATER] = IR_GREATER,
    [NODE_GREATER_EQUAL] = IR_GREATER_EQUAL,
};

TypedValue lower_typed(Lowering *l, const Node *node) {
    IrExpr *value = lower_value(l, node);
    if (!value)
        lower_error(l, node->loc, "this expression has no value");
    /* A bit-field that is narrower than an int is promoted to int, whatever type it was declared with. */
    if (node->kind == NODE_MEMBER && node->member->bit_width && node->member->bit_width < 32)
        return (TypedValue){ir_convert(l->b, ir_type(IR_I32), value), type_basic(BASIC_INT)};
    return (TypedValue){value, type_decayed(l->arena, node->type)};
}

static IrExpr *pointer_distance(Lowering *l, TypedValue left, TypedValue right) {
    const IrType *type = left.value->type;
    if (type->base->kind == IR_VOID)
        type = ir_pointer_type(l->arena, ir_type(IR_U8));
    IrExpr *distance =
        ir_binary(l->b, IR_DISTANCE, ir_convert(l->b, type, left.value), ir_convert(l->b, type, right.value));
    return ir_binary(l->b, IR_DIVIDE, distance, lower_element_count(l, left.type->base));
}

static IrExpr *apply_to_pointer(Lowering *l, IrExprKind kind, TypedValue left, TypedValue right) {
    bool is_left = left.type->kind == TYPE_POINTER;
    TypedValue pointer = is_left ? left : right, other = is_left ? right : left;
    if (kind >= IR_EQUAL) {
        const IrType *type = pointer.value->type;
        return ir_binary(l->b, kind, convert_value(l, left.value, type), convert_value(l, right.value, type));
    }
    if (kind == IR_SUBTRACT && other.type->kind == TYPE_POINTER)
        return pointer_distance(l, left, right);
    if ((kind != IR_ADD && kind != IR_SUBTRACT) || !type_is_integer(other.type))
        lower_error(l, l->b.loc, "invalid operands to '%s'", ir_operator_symbol(kind));
    IrExpr *index = ir_convert(l->b, ir_type(IR_I64), other.value);
    return advance_pointer(l, pointer.value, pointer.type->base,
                           kind == IR_ADD ? index : ir_unary(l->b, IR_NEGATE, index));
}

/* A real operand stays real, so that no zero imaginary part takes part in the arithmetic. */
static IrExpr *complex_operand(Lowering *l, IrExpr *value, const IrType *type) {
    return ir_snapshot(l->b, "operand", convert_value(l, value, value->type->is_complex ? type : type->base));
}

static IrExpr *apply_to_complex(Lowering *l, IrExprKind kind, const IrType *type, IrExpr *left, IrExpr *right) {
    left = complex_operand(l, left, type);
    right = complex_operand(l, right, type);
    IrBuilder b = l->b;
    if (kind >= IR_ADD && kind <= IR_DIVIDE)
        return ir_complex_arithmetic(b, kind, left, right);
    if (kind != IR_EQUAL && kind != IR_NOT_EQUAL)
        lower_error(l, b.loc, "invalid operands to '%s'", ir_operator_symbol(kind));
    return ir_binary(b, kind == IR_EQUAL ? IR_AND : IR_OR,
                     ir_binary(b, kind, ir_real_part(b, left), ir_real_part(b, right)),
                     ir_binary(b, kind, ir_imaginary_part(b, left), ir_imaginary_part(b, right)));
}

IrExpr *apply_operator(Lowering *l, NodeKind node_kind, TypedValue left, TypedValue right) {
    IrExprKind kind = operators[node_kind];
    if (left.type->kind == TYPE_POINTER || right.type->kind == TYPE_POINTER)
        return apply_to_pointer(l, kind, left, right);
    bool (*is_valid)(const Type *) = kind >= IR_REMAINDER && kind <= IR_BIT_XOR ? type_is_integer : type_is_arithmetic;
    if (!is_valid(left.type) || !is_valid(right.type))
        lower_error(l, l->b.loc, "invalid operands to '%s'", ir_operator_symbol(kind));
    bool is_shift = kind == IR_SHIFT_LEFT || kind == IR_SHIFT_RIGHT;
    const IrType *type =
        lower_type(l, is_shift ? type_promoted(l->arena, left.type) : type_common(l->arena, left.type, right.type));
    if (type->is_complex)
        return apply_to_complex(l, kind, type, left.value, right.value);
    return ir_binary(l->b, kind, ir_convert(l->b, type, left.value), ir_convert(l->b, type, right.value));
}
