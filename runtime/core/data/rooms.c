#include "runtime/core/data/rooms.h"

/* Members that are never mapped may take at most one part in this many of the memory that is free. */
enum { SPARE_SHARE = 8 };

static bool has_room_for(const Mapping *mapping, uintptr_t start, uintptr_t end) {
    return mapping_has_room(mapping) && mapping->room_start <= start && end <= mapping->room_end;
}

static Mapping *add_part(Context *context, const Section *part, Block *block, char *device) {
    Mapping *mapping = present_add(&context->present, part->item->name, part->base, part->start, part->end, device);
    mapping->block = block;
    return mapping;
}

/* The part is aligned as a copy of its own would be. */
static Mapping *add_to_new_room(Context *context, const Section *record, const Section *part) {
    size_t size = record->end - record->start, before = part->start - record->start;
    size_t used = context->memory.used, left = context->info.memory > used ? context->info.memory - used : 0;
    if (size - (part->end - part->start) > left / SPARE_SHARE)
        return NULL;
    size_t offset = (part->start % KEPT_ALIGNMENT - before) % DEVICE_ALIGNMENT;
    Block *block = context_try_allocate(context, offset + size);
    if (!block)
        return NULL;
    Mapping *mapping = add_part(context, part, block, block->address + offset + before);
    mapping->room_start = record->start;
    mapping->room_end = record->end;
    return mapping;
}

static Mapping *add_beside(Context *context, const Mapping *neighbour, const Section *part) {
    /* Work on another queue may still use a mapping that had the same place and has ended. */
    if (!neighbour->is_new)
        queues_finish_async(context);
    Mapping *mapping = add_part(context, part, neighbour->block, mapping_translate(neighbour, part->start));
    mapping->block->sharers++;
    mapping->room_start = neighbour->room_start;
    mapping->room_end = neighbour->room_end;
    return mapping;
}

Mapping *room_add(Context *context, const Section *record, const Section *part) {
    const Mapping *neighbour = present_overlapping(&context->present, record->start, record->end);
    if (!neighbour)
        return add_to_new_room(context, record, part);
    return has_room_for(neighbour, part->start, part->end) ? add_beside(context, neighbour, part) : NULL;
}

static const Mapping *first_mapping(const PresentTable *table, uintptr_t start, uintptr_t end) {
    return start < end ? present_overlapping(table, start, end) : NULL;
}

bool room_holds(const PresentTable *table, uintptr_t start, uintptr_t end) {
    const Mapping *first = first_mapping(table, start, end);
    if (!first || !has_room_for(first, start, end))
        return false;
    for (const Mapping *mapping = first; mapping; mapping = first_mapping(table, mapping->host.end, end))
        if (mapping->block != first->block)
            return false;
    return true;
}

void room_for_each_gap(const PresentTable *table, const Section *section,
                       void (*visit)(void *argument, const Section *gap), void *argument) {
    for (Section gap = *section; gap.start < section->end;) {
        const Mapping *next = first_mapping(table, gap.start, section->end);
        gap.end = next ? next->host.start : section->end;
        if (gap.start < gap.end)
            visit(argument, &gap);
        gap.start = next ? next->host.end : section->end;
    }
}
