/* The directives that only move data. */
#ifndef ACCC_RUNTIME_CORE_DATA_DATA_H
#define ACCC_RUNTIME_CORE_DATA_DATA_H

#include "runtime/core/data/clauses.h"

typedef void GroupAction(Operation *operation, Group *group);

/* Applies group_enter, group_exit or group_update to the items on the current device. */
void apply_to_items(GroupAction *action, const AcccItem *items, int count, int async);

#endif
