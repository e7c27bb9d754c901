/* What the passes that reshape a kernel ask of its loop nest. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_NESTS_H
#define ACCC_TRANSLATOR_OPTIMIZE_NESTS_H

#include "translator/analysis/strides.h"
#include "translator/optimize/blocks.h"
#include "translator/translation.h"

/* A kernel's only outermost parallel loop, if nothing can depend on which gang runs which iteration. */
typedef struct Nest {
    IrStmt *statement; /* NULL if there is no such loop. */
    IrLoop *loop;
    IrFunction *kernel;
    IrBuilder b; /* For the loop's body. */
} Nest;

Nest main_nest(const Translation *translation, IrFunction *kernel);

bool is_tiled(const IrStmt *statement);
/* Of the statement or one in it. */
bool has_tile_clause(const IrStmt *statement);
/* Whether a tile clause or a cache directive says how the loop is to use memory. */
bool is_staged_by_user(const IrStmt *loop);
/* Whether there is a nest, with parallel loops inside, and the user leaves it to us which threads run them. */
bool has_free_inner_loops(const Nest *nest);

/* Gives the bounds names that are set just before the loop, so that its body can use them. */
void name_bounds(const Nest *nest);
/* Drops the reductions whose accumulator the body does not mention. */
void drop_idle_reductions(Arena *arena, const IrBlock *body, IrReductionList *reductions);
/* What the launcher expects a value of the kernel to be, or `otherwise`. */
IrExpr *expected_value(const Nest *nest, IrExpr *value, int64_t otherwise);

#endif
