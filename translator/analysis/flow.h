/* Where the value of one variable can flow. Taking its address counts as reading it, and storing to a part of it does
 * not count as setting it. */
#ifndef ACCC_TRANSLATOR_ANALYSIS_FLOW_H
#define ACCC_TRANSLATOR_ANALYSIS_FLOW_H

#include "translator/ir/ir.h"

/* Whether the block may read the value that the variable has on entry. */
bool is_read_before_set(Arena *arena, const IrBlock *block, const IrVar *variable);
bool is_always_set(Arena *arena, const IrBlock *block, const IrVar *variable);
/* Whether code in `function` outside the statement's own body may read the value that the statement leaves. */
bool is_live_after(Arena *arena, const IrFunction *function, const IrStmt *statement, const IrVar *variable);

#endif
