#include "frontend/c/semantics/fold.h"

typedef struct Folder {
    Arena *arena;
    int steps_left; /* A const variable can stand in its own initialiser, or double the work of the one before. */
} Folder;

enum { FOLDING_STEPS = 10000 };

static bool integer_value(Folder *folder, const Node *node, int64_t *value);

static const Node *constant_initializer(const Node *node) {
    const Node *definition = node->symbol->definition;
    bool is_fixed = node->symbol->kind == SYMBOL_VARIABLE && node->type->qualifiers == QUALIFIER_CONST;
    return is_fixed && definition ? definition->kids[0] : NULL;
}

static bool real_value(Folder *folder, const Node *node, long double *value);

static bool unrounded_value(Folder *folder, const Node *node, long double *value) {
    if (node->kind == NODE_REAL) {
        *value = node->real;
        return true;
    }
    if (node->kind == NODE_VAR)
        return real_value(folder, constant_initializer(node), value);
    bool is_binary = node->kind >= NODE_ADD && node->kind <= NODE_DIVIDE;
    long double a, b = 0;
    if ((!is_binary && node->kind != NODE_CAST && node->kind != NODE_NEGATE) ||
        !real_value(folder, node->kids[0], &a) || (is_binary && !real_value(folder, node->kids[1], &b)))
        return false;
    *value = node->kind == NODE_ADD        ? a + b
             : node->kind == NODE_SUBTRACT ? a - b
             : node->kind == NODE_MULTIPLY ? a * b
             : node->kind == NODE_DIVIDE   ? a / b
             : node->kind == NODE_NEGATE   ? -a
                                           : a;
    return true;
}

static bool real_value(Folder *folder, const Node *node, long double *value) {
    if (!node || --folder->steps_left < 0)
        return false;
    int64_t integer;
    if (type_is_integer(node->type) && integer_value(folder, node, &integer)) {
        *value = type_is_unsigned(node->type) ? (long double)(uint64_t)integer : (long double)integer;
        return true;
    }
    if (node->type->kind != TYPE_FLOAT || !unrounded_value(folder, node, value))
        return false;
    if (node->type->basic == BASIC_FLOAT)
        *value = (float)*value;
    else if (node->type->basic == BASIC_DOUBLE)
        *value = (double)*value;
    return true;
}

static bool pointer_value(Folder *folder, const Node *node, int64_t *value);

static bool address_of(Folder *folder, const Node *node, int64_t *value) {
    int64_t index, offset;
    if (--folder->steps_left < 0)
        return false;
    if (node->kind == NODE_DEREFERENCE)
        return pointer_value(folder, node->kids[0], value);
    if (node->kind == NODE_MEMBER)
        return type_size(node->kids[0]->type) >= 0 && address_of(folder, node->kids[0], value) &&
               !__builtin_add_overflow(*value, node->member->offset, value);
    return node->kind == NODE_SUBSCRIPT && type_size(node->type) >= 0 && pointer_value(folder, node->kids[0], value) &&
           integer_value(folder, node->kids[1], &index) &&
           !__builtin_mul_overflow(index, type_size(node->type), &offset) &&
           !__builtin_add_overflow(*value, offset, value);
}

static bool pointer_value(Folder *folder, const Node *node, int64_t *value) {
    if (--folder->steps_left < 0)
        return false;
    if (type_is_integer(node->type))
        return integer_value(folder, node, value);
    if (node->type->kind == TYPE_ARRAY)
        return address_of(folder, node, value);
    if (node->kind == NODE_ADDRESS)
        return address_of(folder, node->kids[0], value);
    return node->kind == NODE_CAST && pointer_value(folder, node->kids[0], value);
}

static Node *simplified(Folder *folder, const Node *node);

/* The operand of a cast to an integer, as a literal if it is a constant of another kind. */
static Node *simplified_cast_operand(Folder *folder, const Node *operand) {
    if (type_is_integer(operand->type))
        return simplified(folder, operand);
    Node *literal = node_new(folder->arena, NODE_REAL, operand->loc, 0);
    literal->type = operand->type;
    if (real_value(folder, operand, &literal->real))
        return literal;
    int64_t address;
    if (!pointer_value(folder, operand, &address))
        return NULL;
    *literal = (Node){.kind = NODE_INTEGER, .type = type_basic(BASIC_LONG), .integer = (uint64_t)address};
    return literal;
}

/* A copy that node_constant_integer can evaluate, or NULL. */
static Node *simplified(Folder *folder, const Node *node) {
    if (!node || --folder->steps_left < 0 || !node->type || !type_is_integer(node->type))
        return NULL;
    if (node->kind == NODE_VAR || node->kind == NODE_CAST) {
        const Node *operand = node->kind == NODE_VAR ? constant_initializer(node) : node->kids[0];
        Node *cast = node_new(folder->arena, NODE_CAST, node->loc, 1);
        cast->type = node->type;
        cast->kids[0] = operand ? simplified_cast_operand(folder, operand) : NULL;
        return cast->kids[0] ? cast : NULL;
    }
    Node *copy = node_new(folder->arena, node->kind, node->loc, node->kid_count);
    copy->type = node->type;
    copy->integer = node->integer;
    for (int i = 0; i < node->kid_count; i++) {
        copy->kids[i] = simplified(folder, node->kids[i]);
        if (node->kids[i] && !copy->kids[i])
            return NULL;
    }
    return copy;
}

static bool integer_value(Folder *folder, const Node *node, int64_t *value) {
    const Node *simple = simplified(folder, node);
    return simple && node_constant_integer(simple, value);
}

bool fold_integer(Arena *arena, const Node *node, int64_t *value) {
    return node_constant_integer(node, value) || integer_value(&(Folder){arena, FOLDING_STEPS}, node, value);
}
