/* How a team runs a statement that it meets. */
#ifndef ACCC_TRANSLATOR_KERNEL_EXECUTION_H
#define ACCC_TRANSLATOR_KERNEL_EXECUTION_H

#include "translator/ir/ir.h"

typedef enum Execution {
    BY_EVERY_THREAD, /* It changes only variables of which each thread has a copy. */
    BY_THE_LEADER,
    PART_BY_PART, /* The team goes into it together, and the same question is asked of each statement there. */
} Execution;

Execution execution_of(Arena *arena, IrStmt *statement);

#endif
