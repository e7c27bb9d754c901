#include "runtime/core/data/group.h"

#include "runtime/core/data/rooms.h"

#include <stdlib.h>

enum { FEW_PIECES = 12 }; /* Up to here, sorting by insertion is faster. */

static void add_section(void *argument, const Section *section) {
    Group *group = argument;
    size_t count = group_size(group);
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

void group_sort(Group *group) {
    size_t count = group_size(group);
    if (count > FEW_PIECES)
        qsort(group->pieces, count, sizeof *group->pieces, compare_pieces);
    for (size_t i = 1; i < count && count <= FEW_PIECES; i++) {
        Piece piece = group->pieces[i], *place = &group->pieces[i];
        for (; place != group->pieces && compare_pieces(place - 1, &piece) > 0; place--)
            *place = place[-1];
        *place = piece;
    }
}

static void add_gap(void *argument, const Section *gap) {
    Group *group = argument;
    add_section(group, gap);
    group->end[-1].is_unused = (gap->item->flags & ACCC_REST_UNUSED) != 0;
    group->copies_gaps_back |= piece_copies(&group->end[-1], TO_HOST);
}

void group_fill_rooms(Group *group, const PresentTable *table) {
    for (size_t i = 0, count = group_size(group); i < count; i++) {
        Piece *piece = &group->pieces[i];
        Section whole = piece->section;
        if (!piece_has_flag(piece, ACCC_WHOLE) || !piece_creates(piece) || !room_holds(table, whole.start, whole.end))
            continue;
        piece->section.base = piece->section.start = piece->section.end = 0;
        const Mapping *member = present_overlapping(table, whole.start, whole.end);
        add_record(group, (Section){.start = member->room_start, .end = member->room_end});
        room_for_each_gap(table, &whole, add_gap, group);
    }
}
