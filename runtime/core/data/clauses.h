/* What the data clauses of one directive do on a device with memory of its own. */
#ifndef ACCC_RUNTIME_CORE_DATA_CLAUSES_H
#define ACCC_RUNTIME_CORE_DATA_CLAUSES_H

#include "runtime/core/data/section.h"
#include "runtime/core/queues/operation.h"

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

/* A data region, which uses the structured reference counts. Both take the same group. */
void group_begin_region(Operation *operation, Group *group);
void group_end_region(Operation *operation, Group *group);

/* Executable directives, which use the dynamic ones. */
void group_enter(Operation *operation, Group *group);
void group_exit(Operation *operation, Group *group);
void group_update(Operation *operation, Group *group);

/* Whatever its counts are. Nothing is copied. */
void end_mapping(Operation *operation, Mapping *mapping);

#endif
