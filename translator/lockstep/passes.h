/* The passes for a target whose lanes run in lockstep, in the order that they run. Each file shows what its pass does.
 *
 * They leave kernels of assignments, conditions, repeats and forward jumps that enter no loop, on scalars. A kernel
 * that is not `is_one_gang` ends in its nest: one IR_LOOP whose indices count from 0, and whose body sets its
 * accumulators to the identity. */
#ifndef ACCC_TRANSLATOR_LOCKSTEP_PASSES_H
#define ACCC_TRANSLATOR_LOCKSTEP_PASSES_H

#include "translator/ir/walk.h"
#include "translator/translation.h"

void inline_every_call(Translation *translation);
void give_gangs_lanes(Translation *translation);
void run_as_one_gang(Translation *translation);
void resolve_atomics(Translation *translation);
void prepare_nests(Translation *translation);
void refuse_contended_atomics(Translation *translation);
void check_reductions(Translation *translation);
void forget_levels(Translation *translation, IrFunction *kernel);
void count_from_zero(Translation *translation, IrFunction *kernel);
void structure_jumps(Translation *translation, IrFunction *kernel);
void pass_scalars(Translation *translation);
void copy_by_members(Translation *translation, IrFunction *kernel);

/* Calls `visit` for each parallel loop that is in no other. */
typedef void NestVisitor(Translation *translation, IrRegion *region, IrStmt *loop);
void visit_nests(Translation *translation, NestVisitor *visit);

/* Turns a parallel loop into a block with sequential ones. If `is_auto`, the analysis may find them parallel again. */
void take_back_independence(Translation *translation, IrStmt *loop, bool is_auto);

#endif
