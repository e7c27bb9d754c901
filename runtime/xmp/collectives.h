/* barrier, bcast and reduction. */
#ifndef ACCC_RUNTIME_XMP_COLLECTIVES_H
#define ACCC_RUNTIME_XMP_COLLECTIVES_H

#include "runtime/xmp/elements.h"
#include "runtime/xmp/groups.h"

/* Combines host data among the members, who all get the result. */
void group_reduce(Group *group, void *data, Word count, ElementType type, Word operation);

/* Gives every member the `bytes` of each, in the group's order. The caller frees the result. */
void *group_collect(Group *group, const void *own, Word bytes);

#endif
