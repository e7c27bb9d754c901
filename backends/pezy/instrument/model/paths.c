/* Where paths part and meet, and what the variables hold there. */
#include "backends/pezy/instrument/model/builder.h"

static ValueList copy_slots(Builder *b, ValueList slots, int count) {
    ValueList copy = {arena_alloc(b->arena, (size_t)count * sizeof(Value *)), count, count};
    for (int i = 0; i < count; i++)
        copy.items[i] = i < slots.count ? slots.items[i] : value_literal(b, NULL, 0);
    return copy;
}

Path path_leave(Builder *b, Point *exit) {
    Path path = b->path;
    path.block->exit = exit;
    b->path.is_dead = true;
    path_resume(b, b->path);
    return path;
}

void path_resume(Builder *b, Path path) {
    path_join(b, PATHS(path), path.slots.count);
}

static Value *add_merge(Builder *b, const Value *first) {
    Value *merge = graph_new_value(&b->graph, VALUE_MERGE, b->path.block);
    merge->is_pointer = first->is_pointer;
    LIST_PUSH(b->arena, b->path.block->merges, merge);
    return merge;
}

/* A jump over a declaration brings no value for it. */
static Value *brought_by(const Path *path, int slot, Value *otherwise) {
    return slot < path->slots.count ? path->slots.items[slot] : otherwise;
}

static void merge_slot(Builder *b, PathList paths, int slot) {
    Value *first = b->path.slots.items[slot];
    bool differs = false;
    for (int i = 1; i < paths.count; i++)
        differs |= brought_by(&paths.items[i], slot, first) != first;
    if (!differs)
        return;
    Value *merge = b->path.slots.items[slot] = add_merge(b, first);
    for (int i = 0; i < paths.count; i++) {
        Value *brought = brought_by(&paths.items[i], slot, first);
        merge->is_pointer |= brought->is_pointer;
        LIST_PUSH(b->arena, merge->operands, brought);
    }
}

void path_join(Builder *b, PathList paths, int slot_count) {
    PathList taken = {0};
    LIST_FOR (path, paths)
        if (!path.is_dead)
            LIST_PUSH(b->arena, taken, path);
    Path first = taken.count ? taken.items[0] : paths.count ? paths.items[0] : b->path;
    Block *block = graph_add_block(&b->graph, first.block, b->loop);
    LIST_FOR (path, taken) {
        block->dominator = graph_common_dominator(block->dominator, path.block);
        LIST_PUSH(b->arena, block->predecessors, path.block);
    }
    b->path = (Path){.block = block, .is_dead = !taken.count};
    b->path.slots = copy_slots(b, first.slots, slot_count);
    for (int slot = 0; taken.count > 1 && slot < slot_count; slot++)
        merge_slot(b, taken, slot);
}

Path path_begin_cycle(Builder *b, Path entry, const bool *changes) {
    path_resume(b, entry);
    for (int slot = 0; slot < entry.slots.count; slot++) {
        if (!changes[slot])
            continue;
        Value *merge = b->path.slots.items[slot] = add_merge(b, entry.slots.items[slot]);
        if (!entry.is_dead)
            LIST_PUSH(b->arena, merge->operands, entry.slots.items[slot]);
    }
    Path head = b->path;
    head.slots = copy_slots(b, head.slots, head.slots.count);
    return head;
}

void path_close_cycle(Builder *b, const Path *head, const Path *back) {
    if (back->is_dead)
        return;
    LIST_PUSH(b->arena, head->block->predecessors, back->block);
    for (int slot = 0; slot < head->slots.count; slot++) {
        Value *merge = head->slots.items[slot];
        if (merge->operation == VALUE_MERGE && merge->block == head->block)
            LIST_PUSH(b->arena, merge->operands, brought_by(back, slot, merge));
    }
}

void path_store_to(Builder *b, AliasSet classes, Value *store) {
    for (int i = 0; i < ALIAS_CLASS_COUNT; i++)
        if (classes >> i & 1)
            b->path.slots.items[i] = store;
}

int path_add_slot(Builder *b, Value *value) {
    LIST_PUSH(b->arena, b->path.slots, value);
    return b->path.slots.count - 1;
}
