/* What C's operators and conversions cost. */
#include "backends/pezy/instrument/model/builder.h"

#include <math.h>
#include <string.h>

static const Cost one_slot = {.slots = 1};

/* Types that are alike are different objects, so a key holds this instead. */
static const void *tag_of(const Type *type) {
    if (type->kind == TYPE_COMPLEX)
        return (const char *)type_basic(type->base->basic) + 1;
    return type_basic(type->kind == TYPE_FLOAT || type->kind == TYPE_BOOL ? type->basic : BASIC_LONG);
}

static bool is_whole(const Type *type) {
    return type_is_integer(type) || type->kind == TYPE_POINTER;
}

static bool is_integer_constant(const Value *value) {
    return value->operation == VALUE_INTEGER;
}

/* The tree's own evaluator knows C's rules. Returns NULL if the result is not defined. */
static Value *folded(Builder *b, NodeKind kind, const Type *type, Typed left, Typed right) {
    Node first = {.kind = NODE_INTEGER, .type = left.type, .integer = (uint64_t)left.value->detail};
    Node second = {.kind = NODE_INTEGER, .type = right.type, .integer = (uint64_t)right.value->detail};
    Node operation = {.kind = kind, .type = type, .kids = (Node *[]){&first, &second}};
    int64_t result;
    bool is_known = is_integer_constant(left.value) && is_integer_constant(right.value) &&
                    node_constant_integer(&operation, &result);
    return is_known ? graph_integer(&b->graph, result) : NULL;
}

Value *arithmetic_convert(Builder *b, Typed operand, const Type *type) {
    const Type *from = operand.type;
    if (!type_is_scalar(type) || !type_is_scalar(from))
        return operand.value;
    Value *constant = folded(b, NODE_CAST, type, operand, operand);
    if (constant)
        return constant;
    bool is_free;
    if (type->kind == TYPE_BOOL)
        is_free = from->kind == TYPE_BOOL || operand.value->operation == VALUE_COMPARE;
    else if (is_whole(type) && is_whole(from))
        is_free = type_size(type) >= type_size(type_basic(BASIC_INT)) || type_size(type) >= type_size(from);
    else
        is_free = tag_of(type->kind == TYPE_COMPLEX ? type->base : type) ==
                  tag_of(from->kind == TYPE_COMPLEX ? from->base : from);
    if (is_free)
        return operand.value;
    Key key = {VALUE_COMPUTE, type_size(type), tag_of(type), {operand.value}};
    return value_compute(b, key, one_slot);
}

Value *arithmetic_unary(Builder *b, NodeKind kind, Typed operand, const Type *type) {
    Value *constant = folded(b, kind, type, operand, operand);
    if (constant)
        return constant;
    Value *zero = graph_integer(&b->graph, 0);
    if (kind == NODE_NOT)
        return value_compute(b, (Key){VALUE_COMPARE, NODE_EQUAL, .operands = {operand.value, zero}}, one_slot);
    if (!type_is_integer(type))
        return value_compute(b, (Key){VALUE_NEGATE, kind, .operands = {operand.value}}, (Cost){0});
    return sum_add(b, graph_integer(&b->graph, kind == NODE_NEGATE ? 0 : -1), operand.value, -1);
}

static bool commutes(NodeKind kind) {
    return kind == NODE_ADD || kind == NODE_MULTIPLY || (kind >= NODE_BIT_AND && kind <= NODE_NOT_EQUAL);
}

static Value *apply(Builder *b, Operation operation, NodeKind kind, Typed left, Value *right, Cost cost) {
    bool swaps = commutes(kind) && right->number < left.value->number;
    Key key = {operation, kind, tag_of(left.type), {swaps ? right : left.value, swaps ? left.value : right}};
    return value_compute(b, key, cost);
}

static Value *multiply_integers(Builder *b, Value *left, Value *right) {
    if (is_integer_constant(left))
        return sum_add(b, graph_integer(&b->graph, 0), right, left->detail);
    if (is_integer_constant(right))
        return multiply_integers(b, right, left);
    return apply(b, VALUE_MULTIPLY, NODE_MULTIPLY, (Typed){left, type_basic(BASIC_LONG)}, right, one_slot);
}

/* A remainder is a multiply-add more than its quotient, and a constant divisor becomes a multiplication. */
static Value *divide_integers(Builder *b, NodeKind kind, Typed left, Value *right) {
    int64_t divisor = is_integer_constant(right) ? right->detail : 0;
    if (divisor == 1)
        return kind == NODE_DIVIDE ? left.value : graph_integer(&b->graph, 0);
    if (divisor > 0 && (divisor & (divisor - 1)) == 0)
        return apply(b, VALUE_COMPUTE, kind, left, right, one_slot);
    Cost cost = value_is_constant(right) ? (Cost){.slots = 3} : (Cost){.special = 1};
    Value *quotient = apply(b, VALUE_COMPUTE, NODE_DIVIDE, left, right, cost);
    if (kind == NODE_DIVIDE)
        return quotient;
    return value_compute(b, (Key){VALUE_COMPUTE, kind, .operands = {left.value, quotient, right}}, one_slot);
}

static Value *apply_to_integers(Builder *b, NodeKind kind, Typed left, Value *right) {
    enum { LONGEST_SHIFT = 62 };
    if (kind == NODE_ADD || kind == NODE_SUBTRACT)
        return sum_add(b, left.value, right, kind == NODE_ADD ? 1 : -1);
    if (kind == NODE_MULTIPLY)
        return multiply_integers(b, left.value, right);
    if (kind == NODE_DIVIDE || kind == NODE_REMAINDER)
        return divide_integers(b, kind, left, right);
    if (kind == NODE_SHIFT_LEFT && is_integer_constant(right) && right->detail >= 0 && right->detail <= LONGEST_SHIFT)
        return multiply_integers(b, left.value, graph_integer(&b->graph, INT64_C(1) << right->detail));
    return apply(b, VALUE_COMPUTE, kind, left, right, one_slot);
}

/* A real constant holds the bits of its double, and no operands. */
static bool has_exact_reciprocal(const Value *divisor) {
    double real = (double)divisor->detail;
    int exponent;
    if (divisor->operation == VALUE_LITERAL)
        memcpy(&real, &divisor->detail, sizeof real);
    return value_is_constant(divisor) && fabs(frexp(real, &exponent)) == 0.5;
}

static Value *apply_to_reals(Builder *b, NodeKind kind, Typed left, Value *right, bool is_halving) {
    if (kind == NODE_MULTIPLY || (kind == NODE_DIVIDE && is_halving))
        return apply(b, VALUE_MULTIPLY, kind, left, right, one_slot);
    if (kind == NODE_DIVIDE)
        return apply(b, VALUE_COMPUTE, kind, left, right, (Cost){.special = 1});
    return apply(b, b->options->contracts_fma ? VALUE_ADD : VALUE_COMPUTE, kind, left, right, one_slot);
}

static Cost complex_cost(NodeKind kind, const Type *left, const Type *right) {
    if (kind == NODE_DIVIDE)
        return (Cost){.slots = right->kind == TYPE_COMPLEX ? 6 : 0, .special = 2};
    return (Cost){.slots = kind == NODE_MULTIPLY && left->kind == right->kind ? 4 : 2};
}

Value *arithmetic_size_of(Builder *b, const Type *type) {
    if (!type_is_variable_size(type))
        return graph_integer(&b->graph, type_size(type) > 0 ? type_size(type) : 1);
    Value *length = graph_integer(&b->graph, type->length);
    if (type->length_expression)
        length = value_compute(b, (Key){VALUE_INPUT, .tag = type->length_expression}, (Cost){0});
    return multiply_integers(b, length, arithmetic_size_of(b, type->base));
}

static Typed apply_to_pointer(Builder *b, NodeKind kind, Typed left, Typed right) {
    if (left.type->kind != TYPE_POINTER)
        return apply_to_pointer(b, kind, right, left);
    Value *size = arithmetic_size_of(b, left.type->base);
    if (right.type->kind == TYPE_POINTER) {
        Typed bytes = {sum_add(b, left.value, right.value, -1), type_basic(BASIC_LONG)};
        return (Typed){divide_integers(b, NODE_DIVIDE, bytes, size), bytes.type};
    }
    Value *offset = multiply_integers(b, right.value, size);
    return (Typed){sum_add(b, left.value, offset, kind == NODE_ADD ? 1 : -1), left.type};
}

Typed arithmetic_binary(Builder *b, NodeKind kind, Typed left, Typed right) {
    bool compares = kind >= NODE_EQUAL, shifts = kind == NODE_SHIFT_LEFT || kind == NODE_SHIFT_RIGHT;
    const Type *result = type_basic(BASIC_INT);
    if (!type_is_arithmetic(left.type) || !type_is_arithmetic(right.type)) {
        if (!compares && (left.type->kind == TYPE_POINTER || right.type->kind == TYPE_POINTER))
            return apply_to_pointer(b, kind, left, right);
        Value *value = apply(b, compares ? VALUE_COMPARE : VALUE_COMPUTE, kind, left, right.value, one_slot);
        return (Typed){value, compares ? result : left.type};
    }
    const Type *common = shifts ? type_promoted(b->arena, left.type) : type_common(b->arena, left.type, right.type);
    result = compares ? result : common;
    Value *value = folded(b, kind, result, left, right);
    if (value)
        return (Typed){value, result};
    Typed first = {arithmetic_convert(b, left, common), common};
    Value *second = arithmetic_convert(b, right, common);
    if (compares)
        value = apply(b, VALUE_COMPARE, kind, first, second, one_slot);
    else if (common->kind == TYPE_COMPLEX)
        value = apply(b, VALUE_COMPUTE, kind, first, second, complex_cost(kind, left.type, right.type));
    else if (common->kind == TYPE_FLOAT)
        value = apply_to_reals(b, kind, first, second, has_exact_reciprocal(right.value));
    else
        value = apply_to_integers(b, kind, first, second);
    return (Typed){value, result};
}
