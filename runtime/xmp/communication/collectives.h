/* barrier, bcast and reduction. */
#ifndef ACCC_RUNTIME_XMP_COMMUNICATION_COLLECTIVES_H
#define ACCC_RUNTIME_XMP_COMMUNICATION_COLLECTIVES_H

#include "runtime/xmp/support/elements.h"
#include "runtime/xmp/world/groups.h"

/* Combines host data among the members, who all get the result. */
void group_reduce(Group *group, void *data, Word count, ElementType type, Word operation);

/* Gives every member the `bytes` of each, in the group's order. The caller frees the result. */
void *group_collect(Group *group, const void *own, Word bytes);

#endif
