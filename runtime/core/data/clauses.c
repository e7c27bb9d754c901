#include "runtime/core/data/clauses.h"

#include "runtime/core/data/addresses.h"
#include "runtime/core/data/attach.h"
#include "runtime/core/data/rooms.h"
#include "runtime/core/queues/transfer.h"
#include "runtime/core/watcher.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_PINNED_COPY = 64,
    FEW_PIECES = 12 /* Up to here, sorting by insertion is faster. */
};

static int action_of(const Piece *piece) {
    return piece->section.item->action;
}

static bool has_flag(const Piece *piece, int flag) {
    return (piece->section.item->flags & flag) != 0;
}

static bool is_pointer_action(const Piece *piece) {
    return action_of(piece) == ACCC_ATTACH || action_of(piece) == ACCC_DETACH;
}

static bool creates(const Piece *piece) {
    int action = action_of(piece);
    return action == ACCC_COPY || action == ACCC_COPYIN || action == ACCC_COPYOUT || action == ACCC_CREATE;
}

static bool copies(const Piece *piece, Direction direction) {
    if (piece->is_unused || section_is_table(&piece->section) ||
        (direction == TO_HOST && (has_flag(piece, ACCC_NEVER_WRITTEN) || piece->slot)))
        return false;
    return action_of(piece) == ACCC_COPY || action_of(piece) == (direction == TO_DEVICE ? ACCC_COPYIN : ACCC_COPYOUT);
}

static size_t piece_count(const Group *group) {
    return group->pieces ? group->end - group->pieces : 0;
}

static void add_section(void *argument, const Section *section) {
    Group *group = argument;
    size_t count = piece_count(group);
    if (count == group->capacity) {
        group->capacity = 2 * count + 8;
        group->pieces = reallocate(group->pieces, group->capacity, sizeof *group->pieces);
    }
    group->pieces[count] = (Piece){.section = *section};
    group->end = group->pieces + count + 1;
    if (section_is_table(section))
        section_for_each_row(section, add_section, group);
}

static void add_record(Group *group, Section record) {
    group->records = reallocate(group->records, group->record_count + 1, sizeof *group->records);
    group->records[group->record_count++] = record;
}

void group_add_items(Group *group, const AcccItem *items, int count) {
    for (int i = 0; i < count; i++) {
        const AcccItem *item = &items[i];
        if (item->action == ACCC_LINK || item->action == ACCC_FIRSTPRIVATE)
            continue;
        bool is_pointer = item->action == ACCC_ATTACH || item->action == ACCC_DETACH;
        Section section =
            is_pointer ? (Section){.item = item, .pointer = (uintptr_t)item->pointer, .end_dimension = item->rank}
                       : section_of_item(item);
        if (item->action == ACCC_RESERVE)
            add_record(group, section);
        else
            add_section(group, &section);
    }
}

void group_free(Group *group) {
    free(group->pieces);
    free(group->records);
    *group = (Group){0};
}

/* By address, and a piece before those that it contains. */
static int compare_pieces(const void *first, const void *second) {
    const Section *a = &((const Piece *)first)->section, *b = &((const Piece *)second)->section;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->end < b->end) - (a->end > b->end);
}

static void sort_pieces(Group *group) {
    size_t count = piece_count(group);
    if (count > FEW_PIECES)
        qsort(group->pieces, count, sizeof *group->pieces, compare_pieces);
    for (size_t i = 1; i < count && count <= FEW_PIECES; i++) {
        Piece piece = group->pieces[i], *place = &group->pieces[i];
        for (; place != group->pieces && compare_pieces(place - 1, &piece) > 0; place--)
            *place = place[-1];
        *place = piece;
    }
}

static Mapping *find_mapping(const PresentTable *table, const Piece *piece) {
    const Section *section = &piece->section;
    if (is_pointer_action(piece) || action_of(piece) == ACCC_DESCRIPTOR || !section->base)
        return NULL;
    if (section_is_address(section))
        return present_for_pointer(table, section->base);
    if (has_flag(piece, ACCC_IMPLICIT) && !has_flag(piece, ACCC_WHOLE))
        return present_overlapping(table, section->start, section->end);
    return present_whole(table, section->item->name, section->start, section->end);
}

static bool has_no_elements(const Piece *piece) {
    const Section *section = &piece->section;
    return !is_pointer_action(piece) && section->base && section_is_empty(section) && !section_is_address(section);
}

static bool needs_mapping(const Context *context, const Piece *piece) {
    if (piece->mapping || !creates(piece) || section_is_empty(&piece->section))
        return false;
    return !has_flag(piece, ACCC_IMPLICIT) || !is_device_address(context, (void *)piece->section.start);
}

/* Only a construct that ends before the context is unlocked may use pinned memory, and only for the one variable. */
static bool may_be_pinned(const Operation *operation, const Piece *piece, uintptr_t end) {
    return (piece->is_result || has_flag(piece, ACCC_REDUCED)) && operation->is_synchronous &&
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
    mapping->is_of_derived_type = has_flag(first, ACCC_DERIVED_TYPE);
    WATCH(operation->context, map, mapping, &first->section);
}

/* Absent pieces that overlap each other get one mapping. */
static void create_mappings(Operation *operation, const Group *group) {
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

static void require_present(const Context *context, const Piece *piece) {
    const Section *section = &piece->section;
    if (piece->mapping || !section->base || has_no_elements(piece))
        return;
    if (section_is_address(section) && (present_has_empty_section(&context->present, section->base) ||
                                        is_device_address(context, (void *)section->base)))
        return;
    fail_absent(section->item->name, section->start, section->end);
}

/* A variable that stands in two clauses is counted once. `last` is the last piece that was counted. */
static bool counts_next(const Piece **last, const Piece *piece) {
    if (!piece->mapping || (*last && compare_pieces(*last, piece) == 0 && (*last)->mapping == piece->mapping))
        return false;
    *last = piece;
    return true;
}

static void count_references(Context *context, Group *group, bool is_structured) {
    const Piece *last = NULL;
    for (Piece *piece = group->pieces; piece != group->end; piece++) {
        if (!piece->mapping)
            piece->mapping = find_mapping(&context->present, piece);
        if (action_of(piece) == ACCC_PRESENT)
            require_present(context, piece);
        if (has_no_elements(piece))
            present_add_empty_section(&context->present, piece->section.base);
        /* No exit data directive will name what an enter data directive added implicitly. */
        piece->is_counted = (is_structured || !has_flag(piece, ACCC_IMPLICIT)) && counts_next(&last, piece);
        if (piece->is_counted)
            ++*(is_structured ? &piece->mapping->structured_count : &piece->mapping->dynamic_count);
    }
}

/* Elements under copyout that no kernel writes come back as zeros, not as what the pool held before. An
 * implicit one has none, and a device that checks the program reports their use. */
static bool starts_as_zero(const Context *context, const Piece *piece) {
    return has_flag(piece, ACCC_ZERO) || (action_of(piece) == ACCC_COPYOUT && !context->driver->watcher &&
                                          !has_flag(piece, ACCC_IMPLICIT) && !section_is_table(&piece->section));
}

static void clear_new_pieces(Operation *operation, const Group *group) {
    const Context *context = operation->context;
    for (Piece *piece = group->pieces; piece != group->end; piece++) {
        const Section *section = &piece->section;
        if (!starts_as_zero(context, piece) || !piece->mapping || !piece->mapping->is_new || section_is_empty(section))
            continue;
        if (piece->mapping->is_pinned)
            memset(mapping_translate(piece->mapping, section->start), 0, section->end - section->start);
        else
            context->driver->clear(context->device, operation_submit(operation),
                                   mapping_translate(piece->mapping, section->start), section->end - section->start);
    }
}

static bool is_alone_in_mapping(const Piece *piece, const Group *group) {
    return (piece == group->pieces || piece[-1].mapping != piece->mapping) &&
           (piece + 1 == group->end || piece[1].mapping != piece->mapping);
}

/* Copies in to the mappings that this directive makes, or out of those that it ends. */
static void copy_pieces(Operation *operation, const Group *group, Direction direction) {
    uintptr_t copied_end = 0;
    for (Piece *piece = group->pieces; piece != group->end; piece++) {
        const Mapping *mapping = piece->mapping;
        if (!mapping || !(direction == TO_DEVICE ? mapping->is_new : mapping->is_ending) || !copies(piece, direction) ||
            piece->section.end <= copied_end)
            continue;
        piece->is_untransferred = direction == TO_DEVICE && piece->passed_as && is_alone_in_mapping(piece, group);
        if (!piece->is_untransferred)
            transfer_section(operation, direction, &piece->section, mapping);
        if (section_is_contiguous(&piece->section) &&
            mapping_contains(mapping, piece->section.start, piece->section.end))
            copied_end = piece->section.end;
    }
}

/* Returns whether the attachment counter rose. */
static bool attach_piece(PointerBatch *batch, const Piece *piece) {
    const Section *section = &piece->section;
    if (is_pointer_action(piece) && has_flag(piece, ACCC_IMPLICIT)) {
        attach_implicitly(batch, section->item->name, section->pointer);
        return false;
    }
    uintptr_t value = is_pointer_action(piece) ? read_pointer(section->pointer) : section->base;
    const Mapping *target = piece->mapping;
    if (!target && value && section_is_empty(section))
        target = present_for_pointer(&batch->operation->context->present, value);
    if (target)
        return attach_pointer(batch, section->item->name, section->pointer, mapping_translate(target, value));
    /* A table is never copied, so its null and empty rows get their values here. */
    bool keeps_value = section_is_row(section) ? section_is_empty(section) : !value && !has_flag(piece, ACCC_IMPLICIT);
    return keeps_value && attach_pointer(batch, section->item->name, section->pointer, (void *)value);
}

static int compare_pointers(const void *first, const void *second) {
    uintptr_t a = (*(Piece *const *)first)->section.pointer, b = (*(Piece *const *)second)->section.pointer;
    return (a > b) - (a < b);
}

/* In the order of the pointers, so that neighbours are written together. */
static void attach_pieces(Operation *operation, Group *group) {
    Piece **pieces = NULL;
    size_t count = 0;
    for (Piece *piece = group->pieces; piece != group->end; piece++) {
        uintptr_t pointer = piece->section.pointer;
        if (!pointer || !present_containing(&operation->context->present, pointer, pointer + sizeof(void *)))
            continue;
        pieces = pieces ? pieces : reallocate(NULL, piece_count(group), sizeof *pieces);
        pieces[count++] = piece;
    }
    if (count == 0)
        return;
    qsort(pieces, count, sizeof *pieces, compare_pointers);
    PointerBatch batch;
    pointer_batch_begin(&batch, operation);
    for (size_t i = 0; i < count; i++)
        pieces[i]->is_attached = attach_piece(&batch, pieces[i]);
    pointer_batch_flush(&batch);
    free(pieces);
}

/* The array may have been allocated since its parent was copied, or the parent only created. */
static void copy_descriptors(Operation *operation, const Group *group) {
    for (const Piece *piece = group->pieces; piece != group->end; piece++) {
        const Section *section = &piece->section;
        if (action_of(piece) != ACCC_DESCRIPTOR)
            continue;
        const Mapping *parent = present_containing(&operation->context->present, section->start, section->end);
        if (parent)
            transfer_descriptor(operation, section, parent);
    }
}

static void add_gap(void *argument, const Section *gap) {
    Group *group = argument;
    add_section(group, gap);
    group->end[-1].is_unused = (gap->item->flags & ACCC_REST_UNUSED) != 0;
    group->copies_gaps_back |= copies(&group->end[-1], TO_HOST);
}

/* A piece that a region needs whole, and of which members are present in a room, gives way to one for each gap. */
static void fill_rooms(const PresentTable *table, Group *group) {
    for (size_t i = 0, count = piece_count(group); i < count; i++) {
        Piece *piece = &group->pieces[i];
        Section whole = piece->section;
        if (!has_flag(piece, ACCC_WHOLE) || !creates(piece) || !room_holds(table, whole.start, whole.end))
            continue;
        piece->section.base = piece->section.start = piece->section.end = 0;
        const Mapping *member = present_overlapping(table, whole.start, whole.end);
        add_record(group, (Section){.start = member->room_start, .end = member->room_end});
        room_for_each_gap(table, &whole, add_gap, group);
    }
}

static void map_pieces(Operation *operation, Group *group, bool is_structured) {
    Context *context = operation->context;
    fill_rooms(&context->present, group);
    sort_pieces(group);
    for (Piece *piece = group->pieces; piece != group->end; piece++)
        piece->mapping = find_mapping(&context->present, piece);
    create_mappings(operation, group);
    count_references(context, group, is_structured);
    clear_new_pieces(operation, group);
    copy_pieces(operation, group, TO_DEVICE);
    attach_pieces(operation, group);
    copy_descriptors(operation, group);
    for (Piece *piece = group->pieces; piece != group->end; piece++)
        if (piece->mapping)
            piece->mapping->is_new = false;
}

void group_begin_region(Operation *operation, Group *group) {
    map_pieces(operation, group, true);
}

void group_enter(Operation *operation, Group *group) {
    map_pieces(operation, group, false);
}

/* Returns the list of the mappings whose counts are now both 0. */
static Mapping *find_ending_mappings(const Group *group) {
    Mapping *ending = NULL;
    for (Piece *piece = group->pieces; piece != group->end; piece++) {
        Mapping *mapping = piece->mapping;
        if (!mapping || mapping->structured_count || mapping->dynamic_count || mapping->is_ending)
            continue;
        mapping->is_ending = true;
        mapping->next_end = ending;
        ending = mapping;
    }
    return ending;
}

static void detach_pieces(Operation *operation, const Group *group) {
    PointerBatch batch;
    pointer_batch_begin(&batch, operation);
    for (Piece *piece = group->pieces; piece != group->end; piece++)
        if (piece->is_attached)
            detach_pointer(&batch, piece->section.pointer, has_flag(piece, ACCC_FINALIZE));
    pointer_batch_flush(&batch);
}

void end_mapping(Operation *operation, Mapping *mapping) {
    if (mapping->block && mapping->block->sharers)
        WATCH(operation->context, unmap, mapping);
    if (mapping->block)
        operation_release(operation, mapping->block);
    present_remove(&operation->context->present, mapping);
}

/* The counts are lowered already. */
static void unmap_pieces(Operation *operation, const Group *group) {
    PresentTable *table = &operation->context->present;
    Mapping *ending = find_ending_mappings(group);
    detach_pieces(operation, group);
    copy_pieces(operation, group, TO_HOST);
    for (Piece *piece = group->pieces; piece != group->end; piece++)
        if (has_no_elements(piece))
            present_remove_empty_section(table, piece->section.base);
    while (ending) {
        Mapping *mapping = ending;
        ending = mapping->next_end;
        end_mapping(operation, mapping);
    }
}

void group_end_region(Operation *operation, Group *group) {
    for (Piece *piece = group->pieces; piece != group->end; piece++)
        if (piece->is_counted)
            piece->mapping->structured_count--;
    unmap_pieces(operation, group);
    /* The host may go on to change members that no clause named, and a late copy would undo that. */
    if (group->copies_gaps_back)
        queue_finish(operation->context, operation->queue);
}

/* What acc_map_data has mapped keeps one reference until acc_unmap_data. */
static void lower_dynamic_count(Mapping *mapping, bool is_final) {
    size_t least = mapping->block ? 0 : 1;
    mapping->dynamic_count = is_final || mapping->dynamic_count <= least ? least : mapping->dynamic_count - 1;
}

void group_exit(Operation *operation, Group *group) {
    sort_pieces(group);
    for (Piece *piece = group->pieces; piece != group->end; piece++) {
        piece->mapping = find_mapping(&operation->context->present, piece);
        piece->is_attached = piece->section.pointer && (!piece->mapping || piece->mapping->dynamic_count > 0);
    }
    const Piece *last = NULL;
    for (Piece *piece = group->pieces; piece != group->end; piece++)
        if (counts_next(&last, piece))
            lower_dynamic_count(piece->mapping, has_flag(piece, ACCC_FINALIZE));
    unmap_pieces(operation, group);
}

void group_update(Operation *operation, Group *group) {
    for (Piece *piece = group->pieces; piece != group->end; piece++) {
        if (section_is_table(&piece->section))
            continue;
        piece->mapping = find_mapping(&operation->context->present, piece);
        if (!has_flag(piece, ACCC_IF_PRESENT))
            require_present(operation->context, piece);
        if (piece->mapping)
            transfer_section(operation, action_of(piece) == ACCC_UPDATE_DEVICE ? TO_DEVICE : TO_HOST, &piece->section,
                             piece->mapping);
    }
}
