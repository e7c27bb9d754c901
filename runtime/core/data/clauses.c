#include "runtime/core/data/clauses.h"

#include "runtime/core/data/addresses.h"
#include "runtime/core/data/attach.h"
#include "runtime/core/data/placement.h"
#include "runtime/core/queues/transfer.h"

#include <stdlib.h>
#include <string.h>

/* Nothing tells which member of a struct a region uses, so its copies must agree on where the struct is. */
static Mapping *find_part(const PresentTable *table, const Piece *piece) {
    const Section *section = &piece->section;
    Mapping *first = present_overlapping(table, section->start, section->end);
    if (!piece_has_flag(piece, ACCC_DERIVED_TYPE) || section->item->rank > 0)
        return first;
    for (const Mapping *other = first; other && other->host.end < section->end;) {
        other = present_overlapping(table, other->host.end, section->end);
        if (other && mapping_translate(other, section->start) != mapping_translate(first, section->start))
            fail_mapping(section->item->name, "has members that were mapped apart; map the whole struct",
                         section->start, section->end, other);
    }
    return first;
}

static Mapping *find_mapping(const PresentTable *table, const Piece *piece) {
    const Section *section = &piece->section;
    if (piece_is_pointer(piece) || piece_action(piece) == ACCC_DESCRIPTOR || !section->base)
        return NULL;
    if (section_is_address(section))
        return present_for_pointer(table, section->base);
    if (piece_has_flag(piece, ACCC_IMPLICIT) && !piece_has_flag(piece, ACCC_WHOLE))
        return find_part(table, piece);
    return present_whole(table, section->item->name, section->start, section->end);
}

static bool has_no_elements(const Piece *piece) {
    const Section *section = &piece->section;
    return !piece_is_pointer(piece) && section->base && section_is_empty(section) && !section_is_address(section);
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

static bool is_same_data(const Piece *a, const Piece *b) {
    return a->section.start == b->section.start && a->section.end == b->section.end && a->mapping == b->mapping;
}

/* A variable that stands in two clauses is counted once. `last` is the last piece that was counted. */
static bool counts_next(const Piece **last, const Piece *piece) {
    if (!piece->mapping || (*last && is_same_data(*last, piece)))
        return false;
    *last = piece;
    return true;
}

static void count_references(Context *context, Group *group, bool is_structured) {
    const Piece *last = NULL;
    for (Piece *piece = group->pieces; piece != group->end; piece++) {
        if (!piece->mapping)
            piece->mapping = find_mapping(&context->present, piece);
        if (piece_action(piece) == ACCC_PRESENT)
            require_present(context, piece);
        if (has_no_elements(piece))
            present_add_empty_section(&context->present, piece->section.base);
        /* No exit data directive will name what an enter data directive added implicitly. */
        piece->is_counted = (is_structured || !piece_has_flag(piece, ACCC_IMPLICIT)) && counts_next(&last, piece);
        if (piece->is_counted)
            ++*(is_structured ? &piece->mapping->structured_count : &piece->mapping->dynamic_count);
    }
}

/* Elements under copyout that no kernel writes come back as zeros, not as what the pool held before. An
 * implicit one has none, and a device that checks the program reports their use. */
static bool starts_as_zero(const Context *context, const Piece *piece) {
    return piece_has_flag(piece, ACCC_ZERO) ||
           (piece_action(piece) == ACCC_COPYOUT && !context->driver->watcher && !piece_has_flag(piece, ACCC_IMPLICIT) &&
            !section_is_table(&piece->section));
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
        if (!mapping || !(direction == TO_DEVICE ? mapping->is_new : mapping->is_ending) ||
            !piece_copies(piece, direction) || piece->section.end <= copied_end)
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
    if (piece_is_pointer(piece) && piece_has_flag(piece, ACCC_IMPLICIT)) {
        attach_implicitly(batch, section->item->name, section->pointer);
        return false;
    }
    uintptr_t value = piece_is_pointer(piece) ? read_pointer(section->pointer) : section->base;
    const Mapping *target = piece->mapping;
    if (!target && value && section_is_empty(section))
        target = present_for_pointer(&batch->operation->context->present, value);
    if (target)
        return attach_pointer(batch, section->item->name, section->pointer, mapping_translate(target, value));
    /* A table is never copied, so its null and empty rows get their values here. */
    bool keeps_value =
        section_is_row(section) ? section_is_empty(section) : !value && !piece_has_flag(piece, ACCC_IMPLICIT);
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
        pieces = pieces ? pieces : reallocate(NULL, group_size(group), sizeof *pieces);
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
        if (piece_action(piece) != ACCC_DESCRIPTOR)
            continue;
        const Mapping *parent = present_containing(&operation->context->present, section->start, section->end);
        if (parent)
            transfer_descriptor(operation, section, parent);
    }
}

static void map_pieces(Operation *operation, Group *group, bool is_structured) {
    Context *context = operation->context;
    group_fill_rooms(group, &context->present);
    group_sort(group);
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
            detach_pointer(&batch, piece->section.pointer, piece_has_flag(piece, ACCC_FINALIZE));
    pointer_batch_flush(&batch);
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
    group_sort(group);
    for (Piece *piece = group->pieces; piece != group->end; piece++) {
        piece->mapping = find_mapping(&operation->context->present, piece);
        piece->is_attached = piece->section.pointer && (!piece->mapping || piece->mapping->dynamic_count > 0);
    }
    const Piece *last = NULL;
    for (Piece *piece = group->pieces; piece != group->end; piece++)
        if (counts_next(&last, piece))
            lower_dynamic_count(piece->mapping, piece_has_flag(piece, ACCC_FINALIZE));
    unmap_pieces(operation, group);
}

void group_update(Operation *operation, Group *group) {
    for (Piece *piece = group->pieces; piece != group->end; piece++) {
        if (section_is_table(&piece->section))
            continue;
        piece->mapping = find_mapping(&operation->context->present, piece);
        if (!piece_has_flag(piece, ACCC_IF_PRESENT))
            require_present(operation->context, piece);
        if (piece->mapping)
            transfer_section(operation, piece_action(piece) == ACCC_UPDATE_DEVICE ? TO_DEVICE : TO_HOST,
                             &piece->section, piece->mapping);
    }
}
