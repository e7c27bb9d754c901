#include "backends/pezy/instrument/model/origins.h"

static bool is_direct(Arena *arena, const Value *value, Map *merges);

/* A variable that has not been set yet holds a literal. */
static bool all_are_direct(Arena *arena, const Value *merge, Map *merges) {
    if (map_get(merges, merge))
        return true;
    map_put(arena, merges, merge, merges);
    LIST_FOR (operand, merge->operands)
        if (operand->operation != VALUE_LITERAL && !is_direct(arena, operand, merges))
            return false;
    return true;
}

static const Value *only_pointer_in(const Sum *sum) {
    const Value *pointer = NULL;
    for (const Term *term = sum->terms; term < sum->terms + sum->count; term++) {
        if (term->value->is_pointer && (pointer || term->factor != 1))
            return NULL;
        pointer = term->value->is_pointer ? term->value : pointer;
    }
    return pointer;
}

static bool is_direct(Arena *arena, const Value *value, Map *merges) {
    if (value->operation == VALUE_MERGE)
        return all_are_direct(arena, value, merges);
    const Value *pointer = value->sum ? only_pointer_in(value->sum) : NULL;
    return pointer ? is_direct(arena, pointer, merges) : value->is_origin;
}

bool address_is_direct(Arena *arena, const Value *address) {
    return is_direct(arena, address, &(Map){0});
}
