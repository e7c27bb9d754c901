/* Which bytes one access of a footprint reaches. */
#ifndef ACCC_RUNTIME_CORE_FOOTPRINT_SEARCH_H
#define ACCC_RUNTIME_CORE_FOOTPRINT_SEARCH_H

#include "runtime/core/footprint/evaluation.h"

/* Offsets from an argument's address. It is empty unless `start` is less than `end`. */
typedef struct Stretch {
    Exact start, end;
} Stretch;

typedef struct Reach {
    Stretch possible; /* The region touches nothing outside it. */
    Stretch certain;  /* The serial program touches both its ends, so all of it is inside one object. */
    long steps;       /* How long the searches have taken. */
} Reach;

#define NO_BYTES ((Stretch){0x1p80L, -0x1p80L})

/* Widens the reach by that of the access. An evaluation that is not thorough may leave `possible` too wide. */
void add_reach(Evaluation *evaluation, const AcccAccess *access, const char *name, Reach *reach);

/* It holds the access's reach, and is quick to find. */
Stretch rough_reach(Evaluation *evaluation, const AcccAccess *access);

/* linear.c. Returns false unless the access is linear and certain. Then `reach` is exact. */
bool find_linear_reach(Evaluation *evaluation, const AcccAccess *access, Stretch *reach, bool *has_gaps);

#endif
