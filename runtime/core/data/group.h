/* The operands of one directive, cut into pieces that are each mapped as one range. */
#ifndef ACCC_RUNTIME_CORE_DATA_GROUP_H
#define ACCC_RUNTIME_CORE_DATA_GROUP_H

#include "runtime/core/data/present.h"
#include "runtime/core/data/section.h"
#include "runtime/core/profile/records.h"

typedef struct Piece {
    Section section;
    Mapping *mapping; /* NULL if it is absent. */
    bool is_counted, is_attached;
    bool is_unused;                 /* It is a gap in a room, which only needs to be there. */
    bool is_result, is_stored_once; /* See AcccResults. */
    uint64_t passed_as;             /* The bit of the argument whose value the launcher can pass on; or 0. */
    bool is_untransferred;          /* It would have been copied in but for that. */
    char *slot;                     /* Its place in a bundle, which also copies it out; or NULL. */
} Piece;

/* The pieces of a directive's items. They point to the items. */
typedef struct Group {
    Piece *pieces, *end;
    size_t capacity;
    Section *records; /* The structs whose parts go into rooms. */
    size_t record_count;
    bool copies_gaps_back;
} Group;

void group_add_items(Group *group, const AcccItem *items, int count);
void group_free(Group *group);
void group_sort(Group *group);
/* A piece that a region needs whole, and of which members are present in a room, gives way to one for each gap. */
void group_fill_rooms(Group *group, const PresentTable *table);

static inline int piece_action(const Piece *piece) {
    return piece->section.item->action;
}

static inline bool piece_has_flag(const Piece *piece, int flag) {
    return (piece->section.item->flags & flag) != 0;
}

static inline bool piece_is_pointer(const Piece *piece) {
    return piece_action(piece) == ACCC_ATTACH || piece_action(piece) == ACCC_DETACH;
}

static inline bool piece_creates(const Piece *piece) {
    int action = piece_action(piece);
    return action == ACCC_COPY || action == ACCC_COPYIN || action == ACCC_COPYOUT || action == ACCC_CREATE;
}

static inline bool piece_copies(const Piece *piece, Direction direction) {
    if (piece->is_unused || section_is_table(&piece->section) ||
        (direction == TO_HOST && (piece_has_flag(piece, ACCC_NEVER_WRITTEN) || piece->slot)))
        return false;
    return piece_action(piece) == ACCC_COPY ||
           piece_action(piece) == (direction == TO_DEVICE ? ACCC_COPYIN : ACCC_COPYOUT);
}

static inline size_t group_size(const Group *group) {
    return group->pieces ? group->end - group->pieces : 0;
}

#endif
