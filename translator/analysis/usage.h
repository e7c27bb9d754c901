/* What a piece of lowered code does to variables and to memory. */
#ifndef ACCC_TRANSLATOR_ANALYSIS_USAGE_H
#define ACCC_TRANSLATOR_ANALYSIS_USAGE_H

#include "translator/ir/walk.h"

enum { USE_READ = 1, USE_WRITE = 2, USE_ADDRESS = 4, USE_ATOMIC = 8, USE_DECLARE = 16 };

/* Memory is what another thread may see: shared variables, and whatever a pointer points to. */
typedef struct Usage {
    Arena *arena;
    IrVarList variables; /* In the order of their first mention. */
    Map uses;
    bool reads_memory, writes_memory;
    bool loads;               /* It reads memory itself, and not only in calls. */
    bool has_ordered_effects; /* See IrFunction. */
    bool needs_team;          /* It holds a parallel loop, a combine or a barrier. */
    bool has_loop;            /* Of any kind. */
} Usage;

Usage usage_of_statement(Arena *arena, IrStmt *statement);
Usage usage_of_block(Arena *arena, const IrBlock *block);
Usage usage_of_expression(Arena *arena, IrExpr *expression);
/* Of a block, but for the body of one statement in it. */
Usage usage_outside_body(Arena *arena, const IrBlock *block, IrStmt *statement);
unsigned uses_of(const Usage *usage, const IrVar *variable);

bool mentions_variable(const IrExpr *expression, const IrVar *variable);

/* Whether it follows no pointer, has no variable subscript and cannot trap, so that it may be evaluated where the
 * program would not. */
bool is_harmless(const IrExpr *expression);

/* Whether a parallel loop may use the gang's own variables as work space, which holds only while a gang runs one
 * iteration at a time. */
bool uses_work_space(const Usage *kernel, const IrStmt *loop);

/* Whether no jump enters or leaves the statement. */
bool is_self_contained(Arena *arena, IrStmt *statement);

/* Sets is_recursive, reads_memory, has_effects and has_ordered_effects of every routine. */
void summarise_routines(IrModule *module);

#endif
