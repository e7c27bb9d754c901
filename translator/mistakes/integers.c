#include "translator/mistakes/integers.h"

#include "translator/acc/access.h"

static int count_of(const Integers *integers, const void *changed) {
    return (int)(intptr_t)map_get(&integers->changes, changed);
}

int change_count(const Integers *integers, const Symbol *variable) {
    return count_of(integers, variable);
}

static void count_change(Integers *integers, const void *changed) {
    map_put(integers->arena, &integers->changes, changed, (void *)(intptr_t)(count_of(integers, changed) + 1));
}

static bool note_change(const Node *node, void *state) {
    Integers *integers = state;
    const Node *place = node_stores(node->kind) || node->kind == NODE_ADDRESS ? node->kids[0] : NULL;
    if (place && place->kind == NODE_VAR)
        count_change(integers, place->symbol);
    if (place && place->kind == NODE_MEMBER)
        count_change(integers, place->member);
    if (node->kind == NODE_DECLARATION)
        map_put(integers->arena, &integers->declared, node->symbol, (void *)node);
    integers->is_opaque |= node->kind == NODE_OPAQUE;
    return true;
}

Integers integers_in(Arena *arena, const Node *piece) {
    Integers integers = {.arena = arena};
    node_walk(piece, note_change, &integers);
    return integers;
}

/* A store to an element is not counted, so no element is taken to be unchanged. */
bool is_unchanged(const Integers *integers, const Node *path) {
    if (integers->is_opaque || !is_path(path) || (path->type->qualifiers & QUALIFIER_VOLATILE))
        return false;
    if (path->kind == NODE_VAR)
        return !change_count(integers, path->symbol);
    if (path->kind != NODE_MEMBER || count_of(integers, path->member))
        return false;
    return is_unchanged(integers, arrow_pointer(path) ? arrow_pointer(path) : path->kids[0]);
}

Polynomial unknown_integer(void) {
    return (Polynomial){.is_too_large = true};
}

void set_integer(Integers *integers, const Symbol *variable, Polynomial value) {
    Polynomial *kept = ARENA_NEW(integers->arena, Polynomial);
    *kept = value;
    map_put(integers->arena, &integers->values, variable, kept);
}

int new_index_atom(Integers *integers) {
    LIST_PUSH(integers->arena, integers->atoms, NULL);
    return integers->atoms.count - 1;
}

static Polynomial value_of_path(Integers *integers, const Node *path) {
    const Symbol *variable = path->kind == NODE_VAR ? path->symbol : NULL;
    const Polynomial *known = variable ? map_get(&integers->values, variable) : NULL;
    const Node *definition = variable && type_is_const(variable->type) ? variable->definition : NULL;
    int64_t constant;
    if (known)
        return *known;
    if (definition && definition->kids[0] && type_size(variable->type) >= type_size(definition->kids[0]->type) &&
        node_constant_integer(definition->kids[0], &constant))
        return polynomial_constant(integers->arena, constant);
    if (!is_unchanged(integers, path))
        return unknown_integer();
    LIST_FOR (atom, integers->atoms)
        if (atom && node_equal(atom, path))
            return polynomial_atom(integers->arena, atom_index);
    LIST_PUSH(integers->arena, integers->atoms, path);
    return polynomial_atom(integers->arena, integers->atoms.count - 1);
}

Polynomial integer_value(Integers *integers, const Node *expression) {
    Arena *arena = integers->arena;
    int64_t constant;
    if (!expression->type || !type_is_integer(expression->type))
        return unknown_integer();
    if (expression->kind == NODE_INTEGER || expression->kind == NODE_DIVIDE || expression->kind == NODE_SHIFT_LEFT)
        return node_constant_integer(expression, &constant) ? polynomial_constant(arena, constant) : unknown_integer();
    switch (expression->kind) {
    case NODE_CAST:
        return type_size(expression->type) >= type_size(expression->kids[0]->type) &&
                       expression->type->kind != TYPE_BOOL
                   ? integer_value(integers, expression->kids[0])
                   : unknown_integer();
    case NODE_NEGATE:
        return polynomial_combine(arena, (Polynomial){0}, -1, integer_value(integers, expression->kids[0]));
    case NODE_ADD:
    case NODE_SUBTRACT:
    case NODE_MULTIPLY: {
        Polynomial left = integer_value(integers, expression->kids[0]),
                   right = integer_value(integers, expression->kids[1]);
        return expression->kind == NODE_MULTIPLY
                   ? polynomial_multiply(arena, left, right)
                   : polynomial_combine(arena, left, expression->kind == NODE_ADD ? 1 : -1, right);
    }
    default:
        return value_of_path(integers, expression);
    }
}

bool constant_difference(Arena *arena, Polynomial a, Polynomial b, int64_t *difference) {
    Polynomial rest = polynomial_combine(arena, a, -1, b);
    *difference = polynomial_offset(rest);
    return !rest.is_too_large && polynomial_degree(rest) == 0;
}

bool has_atom(Polynomial polynomial, int atom) {
    LIST_FOR (term, polynomial.terms)
        if (term_has(term, atom))
            return true;
    return false;
}

Polynomial with_atom_as(Arena *arena, Polynomial polynomial, int atom, Polynomial value) {
    if (!has_atom(polynomial, atom))
        return polynomial;
    Polynomial factor = polynomial_take(arena, &polynomial, atom);
    if (has_atom(factor, atom))
        return unknown_integer();
    return polynomial_combine(arena, polynomial, 1, polynomial_multiply(arena, factor, value));
}
