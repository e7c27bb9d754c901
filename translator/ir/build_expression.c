#include "translator/ir/build.h"

#include <assert.h>
#include <string.h>

#define AS_SYMBOL(id, symbol) [IR_##id] = (symbol),
static const char *const operator_symbols[] = {IR_EXPR_KINDS(AS_SYMBOL)};
#undef AS_SYMBOL

const char *ir_operator_symbol(IrExprKind kind) {
    return operator_symbols[kind];
}

static IrExpr *make(IrBuilder b, IrExprKind kind, const IrType *type, IrExpr *first, IrExpr *second) {
    IrExpr *expression = ARENA_NEW(b.module->arena, IrExpr);
    expression->kind = kind;
    expression->type = type;
    expression->operands[0] = first;
    expression->operands[1] = second;
    expression->operand_count = (first != NULL) + (second != NULL);
    return expression;
}

IrExpr *ir_integer(IrBuilder b, const IrType *type, int64_t value) {
    IrExpr *constant = make(b, IR_CONSTANT, type, NULL, NULL);
    int unused_bits = 64 - 8 * (int)type->size;
    uint64_t at_top = (uint64_t)value << unused_bits;
    constant->integer = ir_is_unsigned(type) ? (int64_t)(at_top >> unused_bits) : (int64_t)at_top >> unused_bits;
    return constant;
}

IrExpr *ir_i32(IrBuilder b, int64_t value) {
    return ir_integer(b, ir_type(IR_I32), value);
}

IrExpr *ir_i64(IrBuilder b, int64_t value) {
    return ir_integer(b, ir_type(IR_I64), value);
}

IrExpr *ir_real(IrBuilder b, const IrType *type, long double value) {
    IrExpr *constant = make(b, IR_CONSTANT, type, NULL, NULL);
    constant->real = type->kind == IR_F32 ? (float)value : type->kind == IR_F64 ? (double)value : value;
    return constant;
}

IrExpr *ir_number(IrBuilder b, const IrType *type, int64_t value) {
    return ir_is_float(type) ? ir_real(b, type, (long double)value) : ir_integer(b, type, value);
}

IrExpr *ir_unconverted(IrExpr *value) {
    while (value->kind == IR_CONVERT)
        value = value->operands[0];
    return value;
}

bool ir_is_constant(const IrExpr *expression, int64_t value) {
    return expression->kind == IR_CONSTANT && !ir_is_float(expression->type) && expression->integer == value;
}

bool ir_is_place(const IrExpr *expression) {
    return expression->kind >= IR_VARIABLE && expression->kind <= IR_DEREFERENCE;
}

bool ir_is_variable(const IrExpr *expression, const IrVar *variable) {
    return expression->kind == IR_VARIABLE && expression->variable == variable;
}

static bool same_leaf(const IrExpr *a, const IrExpr *b) {
    switch (a->kind) {
    case IR_CONSTANT:
        return ir_is_float(a->type) ? a->real == b->real : a->integer == b->integer;
    case IR_VARIABLE:
        return a->variable == b->variable;
    case IR_FIELD:
        return strcmp(a->field->name, b->field->name) == 0;
    case IR_MATH:
    case IR_BUILTIN:
        return strcmp(a->name, b->name) == 0;
    default:
        return true;
    }
}

bool ir_same_expression(const IrExpr *a, const IrExpr *b) {
    if (a->kind != b->kind || a->operand_count != b->operand_count || !ir_same_type(a->type, b->type))
        return false;
    for (int i = 0; i < a->operand_count; i++)
        if (!ir_same_expression(a->operands[i], b->operands[i]))
            return false;
    return same_leaf(a, b);
}

IrExpr *ir_variable(IrBuilder b, IrVar *variable) {
    IrExpr *use = make(b, IR_VARIABLE, variable->type, NULL, NULL);
    use->variable = variable;
    return use;
}

IrExpr *ir_field(IrBuilder b, IrExpr *record, const IrField *field) {
    IrExpr *place = make(b, IR_FIELD, field->type, record, NULL);
    place->field = field;
    return place;
}

IrExpr *ir_element(IrBuilder b, IrExpr *array, IrExpr *index) {
    return make(b, IR_ELEMENT, array->type->base, array, index);
}

IrExpr *ir_dereference(IrBuilder b, IrExpr *pointer) {
    if (pointer->kind == IR_ADDRESS)
        return pointer->operands[0];
    return make(b, IR_DEREFERENCE, pointer->type->base, pointer, NULL);
}

IrExpr *ir_address(IrBuilder b, IrExpr *place) {
    if (place->kind == IR_DEREFERENCE)
        return place->operands[0];
    return make(b, IR_ADDRESS, ir_pointer_type(b.module->arena, place->type), place, NULL);
}

IrExpr *ir_offset(IrBuilder b, IrExpr *pointer, IrExpr *index) {
    if (ir_is_constant(index, 0))
        return pointer;
    if (pointer->type->base->kind == IR_VOID)
        return ir_offset_bytes(b, pointer, index, pointer->type->base);
    return make(b, IR_OFFSET, pointer->type, pointer, index);
}

IrExpr *ir_subscript(IrBuilder b, IrExpr *pointer, IrExpr *index) {
    return ir_dereference(b, ir_offset(b, pointer, index));
}

IrExpr *ir_offset_bytes(IrBuilder b, IrExpr *pointer, IrExpr *bytes, const IrType *pointee) {
    Arena *arena = b.module->arena;
    IrExpr *moved = ir_offset(b, ir_convert(b, ir_pointer_type(arena, ir_type(IR_U8)), pointer), bytes);
    return ir_convert(b, ir_pointer_type(arena, pointee), moved);
}

static long double constant_as_real(const IrExpr *constant) {
    if (ir_is_float(constant->type))
        return constant->real;
    return ir_is_unsigned(constant->type) ? (long double)(uint64_t)constant->integer : (long double)constant->integer;
}

static IrExpr *fold_conversion(IrBuilder b, const IrType *type, const IrExpr *constant) {
    long double real = constant_as_real(constant);
    if (ir_is_float(type))
        return ir_real(b, type, real);
    if (type->kind == IR_POINTER && real != 0)
        return NULL;
    if (!ir_is_float(constant->type))
        return ir_integer(b, type, constant->integer);
    return real > INT64_MIN && real < INT64_MAX ? ir_integer(b, type, (int64_t)real) : NULL;
}

IrExpr *ir_convert(IrBuilder b, const IrType *type, IrExpr *value) {
    if (ir_same_type(type, value->type))
        return value;
    assert(ir_is_scalar(type) && ir_is_scalar(value->type));
    if (type->kind == IR_BOOL) {
        IrExpr *wide = value->type->size < 4 ? ir_convert(b, ir_type(IR_I32), value) : value;
        value = ir_binary_number(b, IR_NOT_EQUAL, wide, 0);
    }
    IrExpr *folded = value->kind == IR_CONSTANT ? fold_conversion(b, type, value) : NULL;
    if (folded)
        return folded;
    if (type->kind == IR_POINTER && value->kind == IR_CONVERT && value->operands[0]->type->kind == IR_POINTER &&
        value->type->kind == IR_POINTER)
        return ir_convert(b, type, value->operands[0]);
    return make(b, IR_CONVERT, type, value, NULL);
}

IrExpr *ir_select(IrBuilder b, IrExpr *condition, IrExpr *if_true, IrExpr *if_false) {
    if (condition->kind == IR_CONSTANT)
        return constant_as_real(condition) != 0 ? if_true : if_false;
    IrExpr *select = make(b, IR_SELECT, if_true->type, condition, if_true);
    select->operands[select->operand_count++] = if_false;
    return select;
}

IrExpr *ir_unary(IrBuilder b, IrExprKind kind, IrExpr *operand) {
    const IrType *type = kind == IR_NOT ? ir_type(IR_I32) : operand->type;
    if (operand->kind != IR_CONSTANT)
        return make(b, kind, type, operand, NULL);
    if (kind == IR_NOT)
        return ir_i32(b, constant_as_real(operand) == 0);
    if (ir_is_float(type))
        return ir_real(b, type, -operand->real);
    return ir_integer(b, type, kind == IR_NEGATE ? (int64_t)(0 - (uint64_t)operand->integer) : ~operand->integer);
}

/* A long double holds every 64-bit integer exactly, so this serves for all types. */
static bool compare(IrExprKind kind, long double left, long double right) {
    switch (kind) {
    case IR_EQUAL:
        return left == right;
    case IR_NOT_EQUAL:
        return left != right;
    case IR_LESS:
        return left < right;
    case IR_LESS_EQUAL:
        return left <= right;
    case IR_GREATER:
        return left > right;
    case IR_GREATER_EQUAL:
        return left >= right;
    case IR_AND:
        return left != 0 && right != 0;
    default:
        return left != 0 || right != 0;
    }
}

static IrExpr *fold_integers(IrBuilder b, IrExprKind kind, const IrType *type, int64_t left, int64_t right) {
    uint64_t x = (uint64_t)left, y = (uint64_t)right;
    bool is_unsigned = ir_is_unsigned(type);
    bool may_trap = (kind == IR_DIVIDE || kind == IR_REMAINDER) && (right == 0 || right == -1);
    bool shifts_too_far = (kind == IR_SHIFT_LEFT || kind == IR_SHIFT_RIGHT) && y >= 8 * (uint64_t)type->size;
    if (may_trap || shifts_too_far)
        return NULL;
    switch (kind) {
    case IR_ADD:
        return ir_integer(b, type, (int64_t)(x + y));
    case IR_SUBTRACT:
        return ir_integer(b, type, (int64_t)(x - y));
    case IR_MULTIPLY:
        return ir_integer(b, type, (int64_t)(x * y));
    case IR_DIVIDE:
        return ir_integer(b, type, is_unsigned ? (int64_t)(x / y) : left / right);
    case IR_REMAINDER:
        return ir_integer(b, type, is_unsigned ? (int64_t)(x % y) : left % right);
    case IR_SHIFT_LEFT:
        return ir_integer(b, type, (int64_t)(x << y));
    case IR_SHIFT_RIGHT:
        return ir_integer(b, type, is_unsigned ? (int64_t)(x >> y) : left >> right);
    case IR_BIT_AND:
        return ir_integer(b, type, left & right);
    case IR_BIT_OR:
        return ir_integer(b, type, left | right);
    case IR_BIT_XOR:
        return ir_integer(b, type, left ^ right);
    default:
        return NULL;
    }
}

/* In double, which also rounds the four operations on floats correctly. */
static IrExpr *fold_reals(IrBuilder b, IrExprKind kind, const IrType *type, double left, double right) {
    switch (kind) {
    case IR_ADD:
        return ir_real(b, type, left + right);
    case IR_SUBTRACT:
        return ir_real(b, type, left - right);
    case IR_MULTIPLY:
        return ir_real(b, type, left * right);
    default:
        return right != 0 ? ir_real(b, type, left / right) : NULL;
    }
}

static IrExpr *fold_constants(IrBuilder b, IrExprKind kind, const IrExpr *left, const IrExpr *right) {
    if (kind >= IR_EQUAL)
        return ir_i32(b, compare(kind, constant_as_real(left), constant_as_real(right)));
    if (ir_is_integer(left->type))
        return fold_integers(b, kind, left->type, left->integer, right->integer);
    if (left->type->kind == IR_F32 || left->type->kind == IR_F64)
        return fold_reals(b, kind, left->type, (double)left->real, (double)right->real);
    return NULL;
}

static IrExpr *drop_neutral_operand(IrBuilder b, IrExprKind kind, IrExpr *left, IrExpr *right) {
    bool keeps_with_zero =
        kind == IR_ADD || kind == IR_SUBTRACT || kind == IR_SHIFT_LEFT || kind == IR_SHIFT_RIGHT || kind == IR_BIT_OR;
    if ((keeps_with_zero && ir_is_constant(right, 0)) ||
        ((kind == IR_MULTIPLY || kind == IR_DIVIDE) && ir_is_constant(right, 1)))
        return left;
    if (((kind == IR_ADD || kind == IR_BIT_OR) && ir_is_constant(left, 0)) ||
        (kind == IR_MULTIPLY && ir_is_constant(left, 1)))
        return right;
    if ((kind == IR_MULTIPLY && (ir_is_constant(left, 0) || ir_is_constant(right, 0))) ||
        (kind == IR_REMAINDER && ir_is_constant(right, 1)))
        return ir_integer(b, left->type, 0);
    return NULL;
}

IrExpr *ir_binary(IrBuilder b, IrExprKind kind, IrExpr *left, IrExpr *right) {
    bool are_constants = left->kind == IR_CONSTANT && right->kind == IR_CONSTANT;
    IrExpr *folded = are_constants ? fold_constants(b, kind, left, right) : drop_neutral_operand(b, kind, left, right);
    if (folded)
        return folded;
    const IrType *type = kind >= IR_EQUAL ? ir_type(IR_I32) : kind == IR_DISTANCE ? ir_type(IR_I64) : left->type;
    return make(b, kind, type, left, right);
}

IrExpr *ir_binary_number(IrBuilder b, IrExprKind kind, IrExpr *left, int64_t right) {
    return ir_binary(b, kind, left, ir_number(b, left->type, right));
}

IrExpr *ir_min(IrBuilder b, IrExpr *left, IrExpr *right) {
    return ir_select(b, ir_binary(b, IR_LESS, right, left), right, left);
}

IrExpr *ir_max(IrBuilder b, IrExpr *left, IrExpr *right) {
    return ir_select(b, ir_binary(b, IR_GREATER, right, left), right, left);
}

IrExpr *ir_divide_up(IrBuilder b, IrExpr *dividend, IrExpr *divisor) {
    IrExpr *raised = ir_binary(b, IR_ADD, dividend, ir_binary_number(b, IR_SUBTRACT, divisor, 1));
    return ir_binary(b, IR_DIVIDE, raised, divisor);
}

IrExpr *ir_function(IrBuilder b, IrExprKind kind, const char *name, const IrType *type,
                    IrExpr *const operands[IR_MAX_OPERANDS]) {
    IrExpr *call = make(b, kind, type, NULL, NULL);
    call->name = name;
    for (int i = 0; i < IR_MAX_OPERANDS && operands[i]; i++)
        call->operands[call->operand_count++] = operands[i];
    return call;
}

IrExpr *ir_math(IrBuilder b, const char *name, IrExpr *first, IrExpr *second_or_null) {
    return ir_function(b, IR_MATH, name, first->type, (IrExpr *[IR_MAX_OPERANDS]){first, second_or_null});
}

IrExpr *ir_to_bits(IrBuilder b, IrExpr *value) {
    const IrType *bits = ir_integer_type(value->type->size, true);
    if (!ir_is_float(value->type))
        return ir_convert(b, bits, value);
    const char *name = value->type->kind == IR_F32 ? "accc_f32_to_bits" : "accc_f64_to_bits";
    return ir_function(b, IR_BUILTIN, name, bits, (IrExpr *[IR_MAX_OPERANDS]){value});
}

IrExpr *ir_from_bits(IrBuilder b, const IrType *type, IrExpr *bits) {
    bits = ir_convert(b, ir_integer_type(type->size, true), bits);
    if (!ir_is_float(type))
        return ir_convert(b, type, bits);
    const char *name = type->kind == IR_F32 ? "accc_f32_from_bits" : "accc_f64_from_bits";
    return ir_function(b, IR_BUILTIN, name, type, (IrExpr *[IR_MAX_OPERANDS]){bits});
}

IrExpr *ir_rebuild(IrBuilder b, const IrExpr *expression, IrExpr *const *operands) {
    if (expression->kind == IR_ADDRESS) {
        IrExpr *place = operands[0]->kind == IR_CONVERT ? operands[0]->operands[0] : operands[0];
        return ir_convert(b, expression->type, ir_address(b, place));
    }
    if (expression->kind == IR_CONVERT && expression->type->kind != IR_BOOL)
        return ir_convert(b, expression->type, operands[0]);
    if (expression->kind == IR_DEREFERENCE && operands[0]->kind == IR_ADDRESS &&
        ir_same_type(operands[0]->operands[0]->type, expression->type))
        return operands[0]->operands[0];
    if (expression->kind == IR_SELECT)
        return ir_select(b, operands[0], operands[1], operands[2]);
    if (expression->kind >= IR_ADD)
        return ir_binary(b, expression->kind, operands[0], operands[1]);
    IrExpr *copy = ARENA_NEW(b.module->arena, IrExpr);
    *copy = *expression;
    for (int i = 0; i < copy->operand_count; i++)
        copy->operands[i] = operands[i];
    return copy;
}

IrExpr *ir_either(IrBuilder b, IrExpr *left, IrExpr *right) {
    if (left->kind == IR_CONSTANT)
        return left->integer ? left : right;
    return right->kind == IR_CONSTANT ? ir_either(b, right, left) : ir_binary(b, IR_OR, left, right);
}

IrExpr *ir_both(IrBuilder b, IrExpr *left, IrExpr *right) {
    if (left->kind == IR_CONSTANT)
        return left->integer ? right : left;
    return right->kind == IR_CONSTANT ? ir_both(b, right, left) : ir_binary(b, IR_AND, left, right);
}

IrExpr *ir_rebuild_with_safe_divisor(IrBuilder b, const IrExpr *expression, IrExpr *const *operands) {
    if ((expression->kind != IR_DIVIDE && expression->kind != IR_REMAINDER) || !ir_is_integer(expression->type))
        return ir_rebuild(b, expression, operands);
    IrExpr *is_zero = ir_binary_number(b, IR_EQUAL, operands[1], 0);
    return ir_binary(b, expression->kind, operands[0],
                     ir_select(b, is_zero, ir_number(b, expression->type, 1), operands[1]));
}
