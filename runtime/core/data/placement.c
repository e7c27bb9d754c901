#include "runtime/core/data/placement.h"

#include "runtime/core/data/addresses.h"
#include "runtime/core/data/rooms.h"
#include "runtime/core/watcher.h"

enum { LARGEST_PINNED_COPY = 64 };

static bool needs_mapping(const Context *context, const Piece *piece) {
    if (piece->mapping || !piece_creates(piece) || section_is_empty(&piece->section))
        return false;
    return !piece_has_flag(piece, ACCC_IMPLICIT) || !is_device_address(context, (void *)piece->section.start);
}

/* Only a construct that ends before the context is unlocked may use pinned memory, and only for the one variable. */
static bool may_be_pinned(const Operation *operation, const Piece *piece, uintptr_t end) {
    return (piece->is_result || piece_has_flag(piece, ACCC_REDUCED)) && operation->is_synchronous &&
           operation->context->driver->kernels_reach_pinned && end - piece->section.start <= LARGEST_PINNED_COPY;
}

static Mapping *add_to_room(Context *context, const Group *group, const Section *part) {
    for (size_t i = 0; i < group->record_count; i++) {
        const Section *record = &group->records[i];
        if (record->start <= part->start && part->end <= record->end &&
            part->end - part->start < record->end - record->start)
            return room_add(context, record, part);
    }
    return NULL;
}

static Mapping *add_apart(Operation *operation, const Piece *first, uintptr_t end, bool is_alone) {
    Context *context = operation->context;
    const Section *section = &first->section;
    size_t offset = section->start % KEPT_ALIGNMENT, size = offset + (end - section->start);
    Block *pinned = is_alone && may_be_pinned(operation, first, end) ? pool_allocate(&context->staging, size) : NULL;
    Block *block = pinned || first->slot ? pinned : context_allocate(context, size, section->item->name);
    Mapping *mapping = present_add(&context->present, section->item->name, section->base, section->start, end,
                                   block ? block->address + offset : first->slot);
    mapping->block = block;
    mapping->is_pinned = pinned != NULL;
    return mapping;
}

static void create_mapping(Operation *operation, const Group *group, const Piece *first, uintptr_t end, bool is_alone) {
    Section whole = first->section;
    whole.end = end;
    Mapping *mapping = add_to_room(operation->context, group, &whole);
    if (!mapping)
        mapping = add_apart(operation, first, end, is_alone);
    mapping->is_new = true;
    mapping->is_of_derived_type = piece_has_flag(first, ACCC_DERIVED_TYPE);
    WATCH(operation->context, map, mapping, &first->section);
}

void create_mappings(Operation *operation, const Group *group) {
    const Piece *first = NULL;
    uintptr_t end = 0;
    bool is_alone = true;
    for (Piece *piece = group->pieces; piece != group->end; piece++) {
        if (!needs_mapping(operation->context, piece))
            continue;
        if (first && piece->section.start >= end) {
            create_mapping(operation, group, first, end, is_alone);
            first = NULL;
        }
        is_alone = !first;
        first = first ? first : piece;
        end = piece->section.end > end ? piece->section.end : end;
    }
    if (first)
        create_mapping(operation, group, first, end, is_alone);
}

void end_mapping(Operation *operation, Mapping *mapping) {
    if (mapping->block && mapping->block->sharers)
        WATCH(operation->context, unmap, mapping);
    if (mapping->block)
        operation_release(operation, mapping->block);
    present_remove(&operation->context->present, mapping);
}
