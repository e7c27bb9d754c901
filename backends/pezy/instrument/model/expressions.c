/* Expressions, from left to right, and conditions as branches. */
#include "backends/pezy/instrument/model/builder.h"

#include <string.h>

Typed evaluate_operand(Builder *b, const Node *node) {
    return (Typed){evaluate(b, node), type_decayed(b->arena, node->type)};
}

Value *evaluate_as(Builder *b, const Node *node, const Type *type) {
    return arithmetic_convert(b, evaluate_operand(b, node), type);
}

/* One instruction compares and branches. */
static Fork branch_on(Builder *b, Value *condition, Point *point) {
    bool is_known = condition->operation == VALUE_INTEGER;
    if (!is_known) {
        ValueList operands = condition->operation == VALUE_COMPARE ? condition->operands : VALUES(condition);
        value_effect(b, VALUE_EFFECT, operands, (Cost){.slots = 1}, point);
    }
    Path path = path_leave(b, point);
    Fork fork = {path, path};
    fork.if_true.is_dead |= is_known && !condition->detail;
    fork.if_false.is_dead |= is_known && condition->detail;
    return fork;
}

static Fork swapped(Fork fork) {
    return (Fork){fork.if_false, fork.if_true};
}

/* a || b is !(!a && !b). */
static Fork evaluate_both(Builder *b, const Node *node) {
    bool is_or = node->kind == NODE_OR;
    Fork first = evaluate_condition(b, node->kids[0]);
    first = is_or ? swapped(first) : first;
    path_resume(b, first.if_true);
    b->arm_depth++;
    Fork second = evaluate_condition(b, node->kids[1]);
    b->arm_depth--;
    second = is_or ? swapped(second) : second;
    path_join(b, PATHS(first.if_false, second.if_false), first.if_false.slots.count);
    Fork both = {second.if_true, b->path};
    return is_or ? swapped(both) : both;
}

Fork evaluate_condition(Builder *b, const Node *node) {
    if (node->kind == NODE_NOT)
        return swapped(evaluate_condition(b, node->kids[0]));
    if (node->kind == NODE_AND || node->kind == NODE_OR)
        return evaluate_both(b, node);
    Value *condition = evaluate(b, node);
    return branch_on(b, condition, &note_of(b, node)->after);
}

/* Follows `path` through `arm`, or takes `value` if there is none, and leaves the result in a new last slot. */
static Path evaluate_arm(Builder *b, Path path, const Node *arm, Value *value, const Type *type) {
    path_resume(b, path);
    b->arm_depth++;
    path_add_slot(b, arm ? evaluate_as(b, arm, type) : value);
    b->arm_depth--;
    return path_leave(b, arm ? &note_of(b, arm)->after : NULL);
}

static Value *join_arms(Builder *b, Path if_true, Path if_false) {
    path_join(b, PATHS(if_true, if_false), if_true.slots.count);
    return b->path.slots.items[--b->path.slots.count];
}

static Value *evaluate_conditional(Builder *b, const Node *node) {
    Value *tested = node->kids[1] ? NULL : evaluate(b, node->kids[0]);
    Fork fork = tested ? branch_on(b, tested, &note_of(b, node->kids[0])->after) : evaluate_condition(b, node->kids[0]);
    Path if_true = evaluate_arm(b, fork.if_true, node->kids[1], tested, node->type);
    return join_arms(b, if_true, evaluate_arm(b, fork.if_false, node->kids[2], NULL, node->type));
}

static Value *evaluate_truth(Builder *b, const Node *node) {
    Fork fork = evaluate_condition(b, node);
    Path if_true = evaluate_arm(b, fork.if_true, NULL, graph_integer(&b->graph, 1), node->type);
    return join_arms(b, if_true, evaluate_arm(b, fork.if_false, NULL, graph_integer(&b->graph, 0), node->type));
}

static Value *evaluate_list(Builder *b, const Node *list) {
    Value *whole = value_literal(b, NULL, 0);
    for (int i = 0; i < list->kid_count; i++) {
        const Node *item = list->kids[i];
        const Type *type = item->member ? item->member->type : list->type->base;
        int64_t offset = item->member ? item->member->offset : (int64_t)item->integer * type_size(type);
        Key key = {VALUE_REPLACE, offset, .operands = {whole, evaluate_as(b, item->kids[0], type)}};
        whole = value_compute(b, key, (Cost){0});
    }
    return whole;
}

static Value *evaluate_real(Builder *b, const Node *node) {
    double real = (double)node->real;
    int64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return value_literal(b, NULL, bits);
}

static Value *evaluate_binary(Builder *b, const Node *node) {
    Typed left = evaluate_operand(b, node->kids[0]);
    return arithmetic_binary(b, node->kind, left, evaluate_operand(b, node->kids[1])).value;
}

Value *evaluate(Builder *b, const Node *node) {
    if (node_stores(node->kind))
        return place_assign(b, node);
    switch (node->kind) {
    case NODE_INTEGER:
        return graph_integer(&b->graph, (int64_t)node->integer);
    case NODE_REAL:
        return evaluate_real(b, node);
    case NODE_SIZEOF:
        return arithmetic_size_of(b, node->operand_type);
    case NODE_ADDRESS:
        return place_address(b, node->kids[0]);
    case NODE_CALL:
        return evaluate_call(b, node);
    case NODE_CAST:
    case NODE_COMPOUND_LITERAL:
        return evaluate_as(b, node->kids[0], node->type);
    case NODE_INITIALIZER_LIST:
        return evaluate_list(b, node);
    case NODE_NEGATE:
    case NODE_NOT:
    case NODE_COMPLEMENT:
        return arithmetic_unary(b, node->kind, evaluate_operand(b, node->kids[0]), node->type);
    case NODE_AND:
    case NODE_OR:
        return evaluate_truth(b, node);
    case NODE_COMMA:
        evaluate(b, node->kids[0]);
        return evaluate(b, node->kids[1]);
    case NODE_CONDITIONAL:
        return evaluate_conditional(b, node);
    case NODE_STATEMENT_EXPRESSION:
        return library_is_machine_macro(node) ? evaluate_machine_macro(b, node) : walk_block(b, node->kids[0]);
    default:
        return node->kind >= NODE_ADD && node->kind <= NODE_GREATER_EQUAL ? evaluate_binary(b, node)
                                                                          : place_read(b, node);
    }
}
