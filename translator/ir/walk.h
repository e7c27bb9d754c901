/* Visits and rewrites lowered code. */
#ifndef ACCC_TRANSLATOR_IR_WALK_H
#define ACCC_TRANSLATOR_IR_WALK_H

#include "translator/ir/build.h"

typedef LIST(IrStmt *) IrStmtList;

/* Every statement in the block, at any depth, parents first. Launches are not entered. */
void ir_walk(const IrBlock *block, void (*visit)(IrStmt *statement, void *state), void *state);
/* The statement itself and all that it holds. */
void ir_walk_statement(IrStmt *statement, void (*visit)(IrStmt *statement, void *state), void *state);
IrStmtList ir_find_all(Arena *arena, const IrBlock *block, IrStmtKind kind);
/* Whether the statement is or holds one of that kind. */
bool ir_holds(const IrStmt *statement, IrStmtKind kind);
/* At any depth. */
int ir_statement_count(const IrBlock *block);
/* The number of its nodes, which are counted only until there are more than `limit`. */
int ir_expression_size(const IrExpr *expression, int limit);
/* A view of the statements from `first` to before `end`, with no variables. */
IrBlock ir_statements_between(const IrBlock *block, int first, int end);
/* Whether the block itself declares an array of variable length. It may be NULL. */
bool ir_has_variable_length(const IrBlock *block);
/* Every variable that the block or a block in it declares. */
IrVarList ir_declared_variables(Arena *arena, const IrBlock *block);

typedef enum IrAccess { ACCESS_READ = 1, ACCESS_WRITE = 2, ACCESS_UPDATE = 3 } IrAccess;

/* The expressions of one statement, without those of the statements in it. What is only read comes first. */
void ir_visit_operands(IrStmt *statement, void (*visit)(IrExpr **slot, IrAccess access, void *state), void *state);
/* Those of a loop's gang, worker and vector clauses, which are no operands. */
void ir_visit_sizes(IrLoop *loop, void (*visit)(IrExpr **slot, IrAccess access, void *state), void *state);

/* Gives the replacement of a variable, or NULL to keep it. */
typedef IrExpr *IrReplacer(IrBuilder b, IrVar *variable, void *state);

IrExpr *ir_replace_variables(IrBuilder b, IrExpr *expression, IrReplacer *replace, void *state);
/* In all of the builder's block. */
void ir_replace_in_block(IrBuilder b, IrReplacer *replace, void *state);
void ir_rename_in_block(IrBuilder b, IrVar *variable, IrVar *replacement);

/* Puts `replacement` for each part that is written like `pattern`, also where its address is taken. */
IrExpr *ir_replace_parts(IrBuilder b, IrExpr *expression, const IrExpr *pattern, IrExpr *replacement);
void ir_replace_parts_in_block(IrBuilder b, const IrExpr *pattern, IrExpr *replacement);

/* Replaces each use of a place but the taking of its address. */
IrExpr *ir_replace_loads(IrBuilder b, IrExpr *expression, const IrExpr *place, IrExpr *replacement);
/* In all of the builder's block, and stores to it too. */
void ir_replace_loads_in_block(IrBuilder b, const IrExpr *place, IrExpr *replacement);

/* Calls `rewrite` for each statement of `kind` in the builder's block, inner ones first, with a builder that appends
 * where the statement stood. The statement is gone unless `rewrite` appends it again. */
void ir_rewrite(IrBuilder b, IrStmtKind kind, void (*rewrite)(IrBuilder b, IrStmt *statement, void *state),
                void *state);

/* The variable that a place is part of, or NULL if it is reached through a pointer. */
IrVar *ir_place_variable(const IrExpr *place);
/* The same, but also through pointers whose target is known. */
IrVar *ir_place_root(const IrExpr *place);

#endif
