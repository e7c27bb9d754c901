/* Intrinsic operators. C's usual conversions are Fortran's too, so operands keep their types. */
#include "frontend/fortran/lower/expressions/arrays.h"

#include <string.h>

/* Up to this, a constant power is written out as products. */
enum { LARGEST_WRITTEN_POWER = 64 };

static const struct {
    const char *spelling;
    NodeKind kind;
} operators[] = {{"+", NODE_ADD},       {"-", NODE_SUBTRACT},       {"*", NODE_MULTIPLY}, {"/", NODE_DIVIDE},
                 {"==", NODE_EQUAL},    {"/=", NODE_NOT_EQUAL},     {"<", NODE_LESS},     {"<=", NODE_LESS_EQUAL},
                 {">", NODE_GREATER},   {">=", NODE_GREATER_EQUAL}, {".and.", NODE_AND},  {".or.", NODE_OR},
                 {".eqv.", NODE_EQUAL}, {".neqv.", NODE_NOT_EQUAL}};

Node *fl_number(FLowering *l, const Type *type, int64_t value) {
    type = type_unqualified(l->arena, type);
    if (type->kind == TYPE_COMPLEX)
        return fl_convert(l, type, fl_number(l, type->base, value));
    return type->kind == TYPE_FLOAT ? fl_real(l, type, (long double)value) : fl_integer(l, type, value);
}

Node *fl_make_complex(FLowering *l, const Type *type, Node *real, Node *imaginary) {
    return fl_builtin(l, "complex", type, fl_convert(l, type->base, real), fl_convert(l, type->base, imaginary));
}

Node *fl_math(FLowering *l, const char *stem, Node *x, Node *y) {
    bool is_complex = x->type->kind == TYPE_COMPLEX;
    BasicType precision = is_complex ? x->type->base->basic : x->type->basic;
    const char *suffix = precision == BASIC_FLOAT ? "f" : precision == BASIC_DOUBLE ? "" : "l";
    return fl_builtin(l, arena_format(l->arena, "%s%s%s", is_complex ? "c" : "", stem, suffix), x->type, x, y);
}

Node *fl_extreme(FLowering *l, bool is_maximum, Node *a, Node *b) {
    const Type *type = type_common(l->arena, a->type, b->type);
    if (type->kind == TYPE_FLOAT)
        return fl_math(l, is_maximum ? "fmax" : "fmin", fl_convert(l, type, a), fl_convert(l, type, b));
    a = fl_once(l, a);
    b = fl_once(l, b);
    return fl_select(l, fl_binary(l, is_maximum ? NODE_GREATER : NODE_LESS, a, b), a, b);
}

static Node *constant_power(FLowering *l, Node *base, int64_t exponent) {
    if (exponent == 1)
        return base;
    base = fl_once(l, base);
    Node *root = fl_once(l, constant_power(l, base, exponent / 2));
    Node *square = fl_binary(l, NODE_MULTIPLY, root, root);
    return exponent % 2 ? fl_binary(l, NODE_MULTIPLY, square, base) : square;
}

/* By repeated squaring. Integers are multiplied without a sign, since the last square may overflow unused. */
static Node *positive_power(FLowering *l, Node *base, Node *exponent) {
    const Type *bits = type_basic(BASIC_UNSIGNED_LONG);
    const Type *type = type_is_integer(base->type) ? bits : type_unqualified(l->arena, base->type);
    Node *result = fl_declare(l, "power", type, fl_number(l, type, 1)), *square = fl_declare(l, "square", type, base);
    Node *rest = fl_declare(l, "exponent", bits, exponent), *one = fl_integer(l, bits, 1);
    NodeList *outer = fl_begin_block(l);
    Node *factor = fl_binary(l, NODE_MULTIPLY, result, square);
    fl_assign(l, result, fl_select(l, fl_binary(l, NODE_BIT_AND, rest, one), factor, result));
    fl_assign(l, square, fl_binary(l, NODE_MULTIPLY, square, square));
    fl_assign(l, rest, fl_binary(l, NODE_SHIFT_RIGHT, rest, one));
    Node *body = fl_end_block(l, outer);
    fl_emit(l, fl_node(l, NODE_WHILE, NULL, rest, body, NULL));
    return fl_convert(l, base->type, result);
}

static Node *integer_power(FLowering *l, Node *base, Node *exponent) {
    Node *one = fl_number(l, base->type, 1), *zero = fl_index(l, 0);
    int64_t constant = 0;
    if (node_constant_integer(exponent, &constant) && constant >= 0 && constant <= LARGEST_WRITTEN_POWER)
        return constant ? constant_power(l, base, constant) : one;
    if (constant < 0 && constant >= -LARGEST_WRITTEN_POWER && !type_is_integer(base->type))
        return fl_binary(l, NODE_DIVIDE, one, constant_power(l, base, -constant));
    base = fl_once(l, base);
    exponent = fl_once(l, fl_as_index(l, exponent));
    Node *is_negative = fl_binary(l, NODE_LESS, exponent, zero);
    Node *power = positive_power(l, base, fl_select(l, is_negative, fl_unary(l, NODE_NEGATE, exponent), exponent));
    if (!type_is_integer(base->type))
        return fl_select(l, is_negative, fl_binary(l, NODE_DIVIDE, one, power), power);
    Node *is_large =
        fl_binary(l, NODE_OR, fl_binary(l, NODE_GREATER, base, one), fl_binary(l, NODE_LESS, base, fl_index(l, -1)));
    return fl_select(l, fl_binary(l, NODE_AND, is_negative, is_large), fl_number(l, base->type, 0), power);
}

static Node *power(FLowering *l, const Type *type, Node *base, Node *exponent) {
    base = fl_convert(l, type, base);
    if (type_is_integer(exponent->type))
        return integer_power(l, base, exponent);
    if (exponent->kind == NODE_REAL && exponent->real == 2)
        return constant_power(l, base, 2); /* Which rounds as pow does. */
    return fl_math(l, "pow", base, fl_convert(l, type, exponent));
}

static NodeKind operator_kind(FLowering *l, const FExpr *operation) {
    for (int i = 0; i < COUNT_OF(operators); i++)
        if (strcmp(operators[i].spelling, operation->text) == 0)
            return operators[i].kind;
    fl_error(l, operation->loc, "device code cannot use the operator '%s'", operation->text);
}

static Node *binary_value(FLowering *l, const FExpr *operation, const FObject *left, const FObject *right) {
    if (strcmp(operation->text, "**") == 0)
        return power(l, fl_type(l, operation->type), left->place, right->place);
    NodeKind kind = operator_kind(l, operation);
    if (left->type->base == F_CHARACTER)
        return fl_binary(l, kind, fl_compare_characters(l, left, right), fl_integer(l, type_basic(BASIC_INT), 0));
    return fl_binary(l, kind, left->place, right->place);
}

FObject fl_apply_operator(FLowering *l, const FExpr *operation, const FObject *operands) {
    const FType *type = operation->type;
    if (operation->kind == FX_PARENTHESES) {
        FObject value = fl_value_object(l, type, operands[0].place);
        value.length = operands[0].length;
        return value;
    }
    if (operation->kind == FX_UNARY)
        return fl_value_object(l, type,
                               fl_unary(l, type->base == F_LOGICAL ? NODE_NOT : NODE_NEGATE, operands[0].place));
    if (type->base == F_CHARACTER)
        return fl_concatenate(l, type, &operands[0], &operands[1]);
    return fl_value_object(l, type, binary_value(l, operation, &operands[0], &operands[1]));
}
