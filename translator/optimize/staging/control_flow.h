/* The shapes of control flow that staging needs, and code that all threads of a gang go through in step. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_STAGING_CONTROL_FLOW_H
#define ACCC_TRANSLATOR_OPTIMIZE_STAGING_CONTROL_FLOW_H

#include "translator/ir/walk.h"
#include "xcodeml/support/map.h"

/* Spells two idioms so that the bounds in them show:
 *     if (c) continue; A             =>   if (!c) A
 *     x = a; if (x > n) x = n;       =>   x = a > n ? n : a; */
void expose_bounds(IrBuilder b);

/* How many statements from `first` on can be reached only through the first of them. */
int statements_before_entry(Arena *arena, const IrBlock *block, int first);

/* Whether every thread can be led to each cache directive in the block, given loops with uniform bounds. */
bool can_run_in_step(Arena *arena, const IrBlock *block);
/* Appends the block so that all threads reach what `common_code` maps a cache statement to, an IrBlock, while only
 * those that are active run the rest.
 *
 *     A; for (k) { cache; B }   =>   if (active) A; for (k) { code; if (active) B } */
void run_in_step(IrBuilder b, const IrBlock *block, IrExpr *is_active, const Map *common_code);

#endif
