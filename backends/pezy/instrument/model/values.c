/* Makes values, shares equal ones, and moves them out of loops. */
#include "backends/pezy/instrument/model/builder.h"

Value *value_literal(Builder *b, const void *tag, int64_t detail) {
    return value_compute(b, (Key){.operation = VALUE_LITERAL, .detail = detail, .tag = tag}, (Cost){0});
}

Value *value_input(Builder *b) {
    return graph_new_value(&b->graph, VALUE_INPUT, b->path.block);
}

Loop *loop_to_leave(const Builder *b, const Key *key, bool may_speculate, const Instance *within) {
    Loop *outermost = NULL;
    for (Loop *loop = b->loop; loop; loop = loop->parent) {
        bool stays = (!may_speculate && loop->arm_depth != b->arm_depth) || (within && loop->instance != within);
        for (int i = 0; i < MAX_OPERANDS; i++)
            stays |= value_varies_in(key->operands[i], loop);
        if (stays)
            break;
        outermost = loop;
    }
    return outermost;
}

static bool is_known_beforehand(const Key *key) {
    for (int i = 0; i < MAX_OPERANDS; i++)
        if (key->operands[i] && !value_is_constant(key->operands[i]))
            return false;
    return key->operands[0] || key->operation == VALUE_LITERAL;
}

Value *value_compute(Builder *b, Key key, Cost cost) {
    Graph *graph = &b->graph;
    Value *value = graph_find(graph, &key, b->path.block);
    if (value)
        return value;
    if (is_known_beforehand(&key)) {
        value = graph_new_value(graph, VALUE_LITERAL, graph->blocks.items[0]);
    } else {
        const Loop *left = loop_to_leave(b, &key, cost.slots <= 1 && !cost.special, NULL);
        value = graph_new_value(graph, (Operation)key.operation, left ? left->preheader : b->path.block);
        value->cost = cost;
        for (int i = 0; i < MAX_OPERANDS; i++)
            if (key.operands[i])
                LIST_PUSH(b->arena, value->operands, key.operands[i]);
        LIST_PUSH(b->arena, value->block->values, value);
    }
    value->detail = key.detail;
    graph_remember(graph, &key, value, value->block);
    return value;
}

Value *value_effect(Builder *b, Operation operation, ValueList operands, Cost cost, Point *point) {
    Value *value = graph_new_value(&b->graph, operation, b->path.block);
    LIST_FOR (operand, operands)
        if (operand)
            LIST_PUSH(b->arena, value->operands, operand);
    value->cost = cost;
    value->point = point;
    LIST_PUSH(b->arena, b->path.block->values, value);
    if (operation != VALUE_LOAD && !b->path.is_dead)
        LIST_PUSH(b->arena, b->graph.roots, value);
    return value;
}
