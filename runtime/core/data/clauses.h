/* What the data clauses of one directive do on a device with memory of its own. */
#ifndef ACCC_RUNTIME_CORE_DATA_CLAUSES_H
#define ACCC_RUNTIME_CORE_DATA_CLAUSES_H

#include "runtime/core/data/group.h"
#include "runtime/core/queues/operation.h"

/* A data region, which uses the structured reference counts. Both take the same group. */
void group_begin_region(Operation *operation, Group *group);
void group_end_region(Operation *operation, Group *group);

/* Executable directives, which use the dynamic ones. */
void group_enter(Operation *operation, Group *group);
void group_exit(Operation *operation, Group *group);
void group_update(Operation *operation, Group *group);

#endif
