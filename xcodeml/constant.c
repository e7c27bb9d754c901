/* Integer constant expressions, computed in the widest type and wrapped to the type of each node. */
#include "xcodeml/tree.h"

#include <limits.h>

__extension__ typedef unsigned __int128 Bits;
__extension__ typedef __int128 SignedBits;

static int width_of(const Type *type) {
    return (int)type_size(type) * CHAR_BIT;
}

static Bits wrapped(Bits value, const Type *type) {
    if (type->kind == TYPE_BOOL)
        return value != 0;
    int unused = (int)sizeof(Bits) * CHAR_BIT - width_of(type);
    value <<= unused;
    return type_is_unsigned(type) ? value >> unused : (Bits)((SignedBits)value >> unused);
}

static bool is_less(Bits a, Bits b, const Type *type) {
    return type_is_unsigned(type) ? a < b : (SignedBits)a < (SignedBits)b;
}

static Bits quotient(Bits a, Bits b, const Type *type) {
    if (type_is_unsigned(type))
        return a / b;
    return (SignedBits)b == -1 ? -a : (Bits)((SignedBits)a / (SignedBits)b);
}

static bool shift(const Node *node, Bits value, Bits count, Bits *result) {
    if (count >= (Bits)width_of(node->type))
        return false;
    if (node->kind == NODE_SHIFT_LEFT)
        *result = value << count;
    else
        *result = type_is_unsigned(node->type) ? value >> count : (Bits)((SignedBits)value >> count);
    return true;
}

static Bits apply(NodeKind kind, Bits a, Bits b, const Type *type) {
    switch (kind) {
    case NODE_ADD:
        return a + b;
    case NODE_SUBTRACT:
        return a - b;
    case NODE_MULTIPLY:
        return a * b;
    case NODE_DIVIDE:
        return quotient(a, b, type);
    case NODE_REMAINDER:
        return a - quotient(a, b, type) * b;
    case NODE_BIT_AND:
        return a & b;
    case NODE_BIT_OR:
        return a | b;
    case NODE_BIT_XOR:
        return a ^ b;
    case NODE_EQUAL:
        return a == b;
    case NODE_NOT_EQUAL:
        return a != b;
    case NODE_LESS:
        return is_less(a, b, type);
    case NODE_LESS_EQUAL:
        return !is_less(b, a, type);
    case NODE_GREATER:
        return is_less(b, a, type);
    default:
        return !is_less(a, b, type);
    }
}

static bool evaluate(const Node *node, Bits *result);

static bool evaluate_binary(const Node *node, Bits *result) {
    Bits a, b;
    if (!evaluate(node->kids[0], &a) || !evaluate(node->kids[1], &b))
        return false;
    if (node->kind == NODE_SHIFT_LEFT || node->kind == NODE_SHIFT_RIGHT)
        return shift(node, a, b, result);
    /* The common type of two integers is a basic one, so nothing is allocated. */
    const Type *common = type_common(NULL, node->kids[0]->type, node->kids[1]->type);
    a = wrapped(a, common);
    b = wrapped(b, common);
    if (b == 0 && (node->kind == NODE_DIVIDE || node->kind == NODE_REMAINDER))
        return false;
    *result = apply(node->kind, a, b, common);
    return true;
}

static bool evaluate_cast(const Node *node, Bits *result) {
    const Node *operand = node->kids[0];
    if (operand->kind != NODE_REAL || operand->type->kind != TYPE_FLOAT)
        return evaluate(operand, result);
    if (node->type->kind == TYPE_BOOL) {
        *result = operand->real != 0;
        return true;
    }
    if (!(operand->real > -0x1p127L && operand->real < 0x1p127L))
        return false;
    *result = (Bits)(SignedBits)operand->real;
    return wrapped(*result, node->type) == *result;
}

/* The operators whose first operand decides what else is evaluated, and the unary ones. */
static bool evaluate_after_first(const Node *node, Bits first, Bits *result) {
    switch (node->kind) {
    case NODE_NEGATE:
        *result = -first;
        return true;
    case NODE_COMPLEMENT:
        *result = ~first;
        return true;
    case NODE_NOT:
        *result = !first;
        return true;
    case NODE_CONDITIONAL:
        *result = first;
        return first ? !node->kids[1] || evaluate(node->kids[1], result) : evaluate(node->kids[2], result);
    default: {
        bool is_decided = (first != 0) == (node->kind == NODE_OR);
        if (!is_decided && !evaluate(node->kids[1], &first))
            return false;
        *result = first != 0;
        return true;
    }
    }
}

static bool evaluate_unwrapped(const Node *node, Bits *result) {
    Bits first;
    switch (node->kind) {
    case NODE_INTEGER:
        *result = type_is_unsigned(node->type) ? node->integer : (Bits)(int64_t)node->integer;
        return true;
    case NODE_CAST:
        return evaluate_cast(node, result);
    case NODE_NEGATE:
    case NODE_COMPLEMENT:
    case NODE_NOT:
    case NODE_AND:
    case NODE_OR:
    case NODE_CONDITIONAL:
        return evaluate(node->kids[0], &first) && evaluate_after_first(node, first, result);
    default:
        return node->kind >= NODE_ADD && node->kind <= NODE_GREATER_EQUAL && evaluate_binary(node, result);
    }
}

static bool evaluate(const Node *node, Bits *result) {
    if (!node || !node->type || !type_is_integer(node->type) || !evaluate_unwrapped(node, result))
        return false;
    *result = wrapped(*result, node->type);
    return true;
}

bool node_constant_integer(const Node *node, int64_t *value) {
    Bits result;
    if (!evaluate(node, &result))
        return false;
    if (result != wrapped(result, type_basic(type_is_unsigned(node->type) ? BASIC_UNSIGNED_LONG : BASIC_LONG)))
        return false;
    *value = (int64_t)result;
    return true;
}
