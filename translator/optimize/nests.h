/* What the mapping passes ask of a loop nest, and the small steps that several of them take. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_NESTS_H
#define ACCC_TRANSLATOR_OPTIMIZE_NESTS_H

#include "translator/analysis/strides.h"
#include "translator/optimize/tidy.h"
#include "translator/translation.h"

/* A kernel's only outermost parallel loop, if nothing can depend on which gang runs which iteration. */
typedef struct Nest {
    IrStmt *statement; /* NULL if there is no such loop. */
    IrLoop *loop;
    IrFunction *kernel;
    IrBuilder b; /* For the loop's body. */
} Nest;

Nest main_nest(const Translation *translation, IrFunction *kernel);

/* Counted from the innermost, which is 0. */
IrDimension *inner_dimension(const IrLoop *loop, int from_inside);
/* NULL if the variable is not one of the loop's indices. */
IrDimension *dimension_of_index(const IrLoop *loop, const IrVar *variable);
IrExpr *iteration_count(IrBuilder b, const IrLoop *loop);
bool is_tiled(const IrStmt *statement);
/* Both ask about the statement and all that it holds. */
bool has_tile_clause(const IrStmt *statement);
bool has_cache_directive(const IrStmt *statement);
/* Whether a tile clause or a cache directive says how the loop is to use memory. */
bool is_staged_by_user(const IrStmt *loop);
/* Whether there is a nest, with parallel loops inside, and the user leaves it to us which threads run them. */
bool has_free_inner_loops(const Nest *nest);

/* Gives the bounds names that are set just before the loop, so that its body can use them. */
void name_bounds(const Nest *nest);
/* The same for any loop. The builder is where the loop is about to be appended. */
void name_bounds_of(IrBuilder b, IrLoop *loop);
/* Makes the dimension count from 0 with a new index, which `body` declares and which is returned. */
IrExpr *replace_dimension(IrBuilder body, IrDimension *dimension, const char *name, IrExpr *count);
/* Those whose accumulator the body does not mention. */
void drop_idle_reductions(Arena *arena, const IrBlock *body, IrReductionList *reductions);
/* Returns a builder for the loop's body, which declares the index. */
IrBuilder open_in_order(IrBuilder b, IrDimension *dimension);
/* Declares a reduction's accumulator around the loop, and makes each dimension a loop in order. */
void run_in_order(IrBuilder b, IrStmt *loop, void *unused);

/* These fold if either side is a constant, which can spare a version of a kernel. */
IrExpr *either(IrBuilder b, IrExpr *left, IrExpr *right);
IrExpr *both(IrBuilder b, IrExpr *left, IrExpr *right);
/* So many for each compute unit of the device. Only a launcher can use it. */
IrExpr *per_compute_unit(IrBuilder b, int64_t count);
/* What the launcher expects a value of the kernel to be, or `otherwise`. */
IrExpr *expected_value(const Nest *nest, IrExpr *value, int64_t otherwise);

/* A copy of the kernel that is not yet part of the module. */
IrFunction *draft_version(const Translation *translation, const IrFunction *kernel);
void adopt_draft(IrFunction *kernel, const IrFunction *draft);
IrFunction *launch_draft(IrBuilder launcher, const IrFunction *draft);
/* Launches the draft if the condition holds, and moves the builder to where it does not. */
IrFunction *launch_version_if(IrBuilder *launcher, IrExpr *condition, const IrFunction *draft);

/* It must append the launch again. */
typedef void LaunchRewriter(IrBuilder launcher, IrStmt *launch, void *translation);
void rewrite_launches(Translation *translation, LaunchRewriter *rewrite);

#endif
