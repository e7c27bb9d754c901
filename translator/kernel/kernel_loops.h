/* Which loops of a kernels region get a kernel of their own. */
#ifndef ACCC_TRANSLATOR_KERNEL_KERNEL_LOOPS_H
#define ACCC_TRANSLATOR_KERNEL_KERNEL_LOOPS_H

#include "translator/ir/ir.h"

/* The sequential loops around a statement, innermost first. */
typedef struct Repetition {
    const struct Repetition *outer;
    const IrStmt *loop;
} Repetition;

/* Whether a loop under kernels gets a kernel of its own if it is parallel. */
bool is_worth_a_kernel(Arena *arena, IrStmt *loop, const Repetition *around);
/* Whether the statement is or holds such a loop, or something else that only the launcher can run. */
bool holds_gang_loop(Arena *arena, IrStmt *statement, const Repetition *around);

#endif
