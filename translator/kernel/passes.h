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

/* The sequential loops around a statement, innermost first. */
typedef struct Repetition {
    const struct Repetition *outer;
    const IrStmt *loop;
} Repetition;

/* Whether a loop under kernels gets a kernel of its own if it is parallel. */
bool is_worth_a_kernel(Arena *arena, IrStmt *loop, const Repetition *around);
/* Whether the statement is or holds such a loop, or something else that only the launcher can run. */
bool holds_gang_loop(Arena *arena, IrStmt *statement, const Repetition *around);

/* For the loops of what the user knows as one kernel. */
void choose_sharing(const Translation *translation, const IrBlock *kernel);

/* Whether all gangs add to one target. */
bool crosses_gangs(const IrLoop *loop, const IrReduction *reduction);
/* Appends the launch, and does for it what reduce_across_gangs does, but for the reductions to single numbers. Those
 * are returned, each with an accumulator that the launcher declares and in which a gang leaves its result. */
IrReductionList reduce_all_but_numbers(Translation *translation, IrBuilder launcher, IrStmt *launch);

/* How a team runs a statement that it meets. */
typedef enum Execution {
    BY_EVERY_THREAD, /* It changes only variables of which each thread has a copy. */
    BY_THE_LEADER,
    PART_BY_PART, /* The team goes into it together, and the same question is asked of each statement there. */
} Execution;

Execution execution_of(Arena *arena, IrStmt *statement);

/* Every kernel, then every routine that has a body. */
typedef LIST(IrFunction *) FunctionList;
FunctionList functions_of(const Translation *translation);

void drop_unlaunched_kernels(Translation *translation);

IrBuilder builder_for_body(const Translation *translation, const IrFunction *function);
/* All threads of a gang, as a 32-bit number. */
IrExpr *thread_count(IrBuilder b, const IrKernel *kernel);
/* A launcher variable that the kernel's setup gives this value; a constant stays as it is. */
IrExpr *computed_at_launch(IrBuilder b, const IrKernel *kernel, const char *name, IrExpr *value);
/* A pointer to scratch memory of `bytes`, which the launcher computes, for each team of the kind `owner`. */
IrExpr *new_scratch(IrBuilder b, const char *name, const IrType *element, IrTeam owner, IrExpr *bytes);

#endif
