#include "backends/pezy/instrument/model/graph.h"

typedef struct Occurrence {
    Key key;
    Value *value;
    const Block *block;
    struct Occurrence *earlier;
} Occurrence;

Block *graph_add_block(Graph *graph, Block *dominator, Loop *loop) {
    Block *block = ARENA_NEW(graph->arena, Block);
    *block = (Block){.number = graph->blocks.count, .dominator = dominator, .loop = loop};
    LIST_PUSH(graph->arena, graph->blocks, block);
    return block;
}

Block *graph_common_dominator(Block *a, Block *b) {
    while (a != b) {
        if (a->number > b->number)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

static bool dominates(const Block *dominator, const Block *block) {
    while (block->number > dominator->number)
        block = block->dominator;
    return block == dominator;
}

Value *graph_new_value(Graph *graph, Operation operation, Block *block) {
    Value *value = ARENA_NEW(graph->arena, Value);
    *value = (Value){.operation = operation, .number = graph->value_count++, .block = block};
    return value;
}

Value *graph_integer(Graph *graph, int64_t integer) {
    Value *value = map_get_text(&graph->integers, (const char *)&integer, sizeof integer);
    if (value)
        return value;
    value = graph_new_value(graph, VALUE_INTEGER, graph->blocks.items[0]);
    value->detail = integer;
    map_put_text(graph->arena, &graph->integers, (const char *)&value->detail, sizeof integer, value);
    return value;
}

Value *graph_find(const Graph *graph, const Key *key, const Block *block) {
    for (const Occurrence *at = map_get_text(&graph->by_key, (const char *)key, sizeof *key); at; at = at->earlier)
        if (dominates(at->block, block))
            return at->value;
    return NULL;
}

void graph_remember(Graph *graph, const Key *key, Value *value, Block *block) {
    Occurrence *occurrence = ARENA_NEW(graph->arena, Occurrence);
    *occurrence = (Occurrence){*key, value, block, map_get_text(&graph->by_key, (const char *)key, sizeof *key)};
    map_put_text(graph->arena, &graph->by_key, (const char *)&occurrence->key, sizeof *key, occurrence);
}

bool value_varies_in(const Value *value, const Loop *loop) {
    return value && value->block->number >= loop->header->number;
}

bool value_is_constant(const Value *value) {
    return value->operation == VALUE_INTEGER || value->operation == VALUE_LITERAL;
}

Note *instance_note(Arena *arena, Instance *instance, const Node *node) {
    Note *note = map_get(&instance->notes, node);
    if (!note) {
        note = ARENA_NEW(arena, Note);
        map_put(arena, &instance->notes, node, note);
    }
    return note;
}
