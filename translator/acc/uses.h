/* What the statement of a construct does with the variables from outside it. */
#ifndef ACCC_TRANSLATOR_ACC_USES_H
#define ACCC_TRANSLATOR_ACC_USES_H

#include "translator/acc/outline.h"

/* Of a variable, or of a path (access.h) to a member. Mentions of a loop's private copy do not count. */
typedef struct PathUse {
    const Node *path;
    int mentions;
    int dereferences; /* The mentions that are subscripted or dereferenced, also by -> */
    int selections;   /* Those that a member is selected from, also by -> */
    bool is_written;  /* Part of it is assigned, or has its address taken. */
    bool is_written_through;
} PathUse;

typedef struct Use {
    Symbol *variable;
    PathUse whole;
    LIST(PathUse *) members;
    const Node *first_access; /* The first of those mentions that needs a clause under default(none), or NULL. */
    /* The operand of a reduction clause on the construct or on a loop that is in no other loop directive, or NULL. */
    const Naming *reduction;
    bool is_written_outside_reductions;
    bool is_assigned;      /* As a whole, with a plain = */
    int updating_mentions; /* Those in reduction clauses, and in statements that only compute its next value. */
    bool needs_extent;     /* A clause makes a copy of it up to its end. */
} Use;

typedef struct Uses {
    LIST(Use *) in_order;
    Map of_variable;
    bool calls_functions;  /* Others than those of the C library. */
    bool has_stray_stores; /* Through a pointer that no clause speaks of, and that may so point at any variable. */
} Uses;

const Uses *find_uses(const Outline *outline, const Construct *construct);

/* NULL for a variable that is not mentioned, or is declared inside. */
const Use *use_of(const Uses *uses, const Symbol *variable);

/* NULL for a path that is not mentioned. */
const PathUse *path_use_of(const Use *use, const Node *path);

/* Whether what a pointer points to may be changed through it or through a copy of it. */
bool target_may_change(const PathUse *pointer);

#endif
