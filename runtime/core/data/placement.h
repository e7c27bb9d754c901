/* Where a new mapping's device copy lies: in a block of its own, in pinned memory, in a bundle or in a room. */
#ifndef ACCC_RUNTIME_CORE_DATA_PLACEMENT_H
#define ACCC_RUNTIME_CORE_DATA_PLACEMENT_H

#include "runtime/core/data/group.h"
#include "runtime/core/queues/operation.h"

/* For the pieces of a sorted group that have none and ask for one. Those that overlap each other get one mapping. */
void create_mappings(Operation *operation, const Group *group);

/* Whatever its counts are. Nothing is copied. */
void end_mapping(Operation *operation, Mapping *mapping);

#endif
