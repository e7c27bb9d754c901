/* The passes that turn the loop form into the kernel form, in the order that they run. Each file shows what its pass
 * does. */
#ifndef ACCC_TRANSLATOR_KERNEL_PASSES_H
#define ACCC_TRANSLATOR_KERNEL_PASSES_H

#include "translator/translation.h"

void split_kernels(Translation *translation);
void privatise_scalars(Translation *translation, IrFunction *kernel);
void infer_reductions(Translation *translation, IrFunction *kernel, IrStmt *loop);
void assign_levels(Translation *translation, IrFunction *function);
void join_regions(Translation *translation);
void merge_kernels(Translation *translation);
void drop_unmerged_joins(Translation *translation);
void pass_initial_values(Translation *translation);
void reduce_across_gangs(Translation *translation);
void hoist_bounds(Translation *translation, IrFunction *kernel);
void expand_reductions(Translation *translation, IrFunction *kernel);
void share_variables(Translation *translation, IrFunction *kernel);
void synchronise_teams(Translation *translation, IrFunction *kernel);
void choose_shape(Translation *translation, IrFunction *function);
void partition_loops(Translation *translation, IrFunction *kernel);
void combine_across_gangs(Translation *translation, IrFunction *kernel);
void expand_collectives(Translation *translation, IrFunction *kernel);
void expand_atomics(Translation *translation);
void choose_memories(Translation *translation);
void infer_address_spaces(Translation *translation);
void move_variables(Translation *translation);
void bind_parameters(Translation *translation);
void write_launchers(Translation *translation);

/* For the loops of what the user knows as one kernel. */
void choose_sharing(const Translation *translation, const IrBlock *kernel);

/* Whether all gangs add to one target. */
bool crosses_gangs(const IrLoop *loop, const IrReduction *reduction);
/* Appends the launch, and does for it what reduce_across_gangs does, but for the reductions to single numbers. Those
 * are returned, each with an accumulator that the launcher declares and in which a gang leaves its result. */
IrReductionList reduce_all_but_numbers(Translation *translation, IrBuilder launcher, IrStmt *launch);

#endif
