#include "xcodeml/tree.h"

#include <assert.h>
#include <math.h>
#include <string.h>

typedef struct NodeInfo {
    const char *tag;
    int kid_count;
} NodeInfo;

#define AS_INFO(id, tag, kids) [NODE_##id] = {tag, kids},
static const NodeInfo node_info[] = {NODE_KINDS(AS_INFO)};
#undef AS_INFO

Node *node_new(Arena *arena, NodeKind kind, Location loc, int kid_count) {
    assert(node_kid_count(kind) == ANY_KIDS ? kid_count >= 0 : kid_count == node_kid_count(kind));
    Node *node = ARENA_NEW(arena, Node);
    node->kind = kind;
    node->loc = loc;
    node->kid_count = kid_count;
    if (kid_count)
        node->kids = arena_alloc(arena, (size_t)kid_count * sizeof(Node *));
    return node;
}

const char *node_tag(NodeKind kind) {
    return node_info[kind].tag;
}

int node_kid_count(NodeKind kind) {
    return node_info[kind].kid_count;
}

NodeKind node_applied_operator(NodeKind kind) {
    _Static_assert(NODE_BIT_XOR_ASSIGN - NODE_ADD_ASSIGN == NODE_BIT_XOR - NODE_ADD, "the two runs must match");
    if (kind >= NODE_ADD_ASSIGN && kind <= NODE_BIT_XOR_ASSIGN)
        return NODE_ADD + (kind - NODE_ADD_ASSIGN);
    if (kind == NODE_PRE_INCREMENT || kind == NODE_POST_INCREMENT)
        return NODE_ADD;
    return kind == NODE_PRE_DECREMENT || kind == NODE_POST_DECREMENT ? NODE_SUBTRACT : NODE_KIND_COUNT;
}

bool node_stores(NodeKind kind) {
    return kind == NODE_ASSIGN || node_applied_operator(kind) != NODE_KIND_COUNT;
}

/* The type that the source spells at this node, or NULL. */
static const Type *spelt_type(const Node *node) {
    switch (node->kind) {
    case NODE_DECLARATION:
        return node->symbol->written_type ? node->symbol->written_type : node->symbol->type;
    case NODE_CAST:
    case NODE_COMPOUND_LITERAL:
        return node->type;
    default:
        return node->operand_type;
    }
}

void node_walk(const Node *node, bool (*visit)(const Node *node, void *state), void *state) {
    if (!node || !visit(node, state))
        return;
    for (const Type *type = spelt_type(node); type; type = type->base)
        node_walk(type->length_expression, visit, state);
    if (node->directive) {
        LIST_FOR (clause, node->directive->clauses)
            LIST_FOR (operand, clause->operands)
                node_walk(operand->expression, visit, state);
    }
    for (int i = 0; i < node->kid_count; i++)
        node_walk(node->kids[i], visit, state);
}

/* Stricter than compatibility, for which a variable length matches any other. */
static bool same_type(const Type *a, const Type *b) {
    if (!a || !b || !type_compatible(a, b))
        return a == b;
    for (; a && b; a = a->base, b = b->base)
        if (a->length != b->length || !node_equal(a->length_expression, b->length_expression))
            return false;
    return true;
}

static bool same_value(const Node *a, const Node *b) {
    return a->symbol == b->symbol && a->member == b->member && a->directive == b->directive &&
           a->integer == b->integer && a->real == b->real && !signbit(a->real) == !signbit(b->real) &&
           a->text_length == b->text_length && (!a->text_length || memcmp(a->text, b->text, a->text_length) == 0);
}

bool node_equal(const Node *a, const Node *b) {
    if (a == b)
        return true;
    if (!a || !b || a->kind != b->kind || a->kind == NODE_OPAQUE || a->kid_count != b->kid_count)
        return false;
    if (!same_value(a, b) || !same_type(spelt_type(a), spelt_type(b)))
        return false;
    if ((a->kind == NODE_INTEGER || a->kind == NODE_REAL || a->kind == NODE_STRING) && !same_type(a->type, b->type))
        return false;
    for (int i = 0; i < a->kid_count; i++)
        if (!node_equal(a->kids[i], b->kids[i]))
            return false;
    return true;
}
