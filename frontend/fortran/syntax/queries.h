/* Walks over the syntax tree, and what its users ask about the nodes. */
#ifndef ACCC_FRONTEND_FORTRAN_SYNTAX_QUERIES_H
#define ACCC_FRONTEND_FORTRAN_SYNTAX_QUERIES_H

#include "frontend/fortran/syntax/syntax.h"

/* Calls `visit` on each statement, and where that returns true on those inside it. */
void walk_statements(FStmtList statements, bool (*visit)(const FStmt *statement, void *state), void *state);
/* Calls `visit` on every name in an expression, which may be NULL. */
void walk_names(const FExpr *expression, void (*visit)(const FExpr *name, void *state), void *state);

/* What is left of an expression without its components, subscripts and substring. */
const FExpr *designator_root(const FExpr *designator);
/* NULL if that is not a name. */
const char *designator_root_name(const FExpr *designator);

bool statement_is_loop(const FStmt *statement);
/* Whether it is the construct that an exit or a cycle names, or for one with no name a loop. */
bool statement_suits_jump(const FStmt *construct, const FStmt *jump);
/* The `f` of f(x, y) = ..., which may define a statement function; NULL for a statement of another form. */
const FExpr *statement_applied_name(const FStmt *statement);

bool program_unit_is_procedure(const FProgramUnit *unit);
bool program_unit_is_executed(const FProgramUnit *unit);
bool program_unit_is_pure(const FProgramUnit *unit);

#endif
