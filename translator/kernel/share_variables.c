/* Finds the variables of a gang or worker that its threads must keep in memory.
 *
 * Outside its worker and vector loops, all threads of a team run the same code, each on its own copy of the variables.
 * So they stay in step, and nothing has to be broadcast. That fails for a variable that only some of them change: one
 * that a finer loop stores to, one that the leader alone computes, and one that a pointer may reach. */
#include "translator/analysis/flow.h"
#include "translator/analysis/usage.h"
#include "translator/kernel/execution.h"
#include "translator/kernel/passes.h"

/* A larger array is not worth a copy per thread. */
enum { LARGEST_COPY = 64 };

typedef struct Sharing {
    Arena *arena;
    const IrFunction *kernel;
    Usage whole;
    bool has_changed;
} Sharing;

static bool is_copied(const IrVar *variable) {
    return variable->source == SOURCE_ASSIGNED && variable->owner != TEAM_THREAD && !variable->is_shared;
}

static void share(Sharing *sharing, IrVar *variable) {
    variable->is_shared = true;
    sharing->has_changed = true;
}

static void share_what_loop_changes(Sharing *sharing, const IrStmt *loop) {
    Usage usage = usage_of_block(sharing->arena, loop->body);
    LIST_FOR (variable, usage.variables)
        if (is_copied(variable) && variable->owner > loop->loop->body_team && (uses_of(&usage, variable) & USE_WRITE))
            share(sharing, variable);
}

static void share_what_leader_leaves(Sharing *sharing, IrStmt *statement) {
    Usage usage = usage_of_statement(sharing->arena, statement);
    LIST_FOR (variable, usage.variables)
        if (is_copied(variable) && (uses_of(&usage, variable) & USE_WRITE) &&
            is_live_after(sharing->arena, sharing->kernel, statement, variable))
            share(sharing, variable);
}

static void share_in_block(Sharing *sharing, const IrBlock *block, IrTeam team) {
    if (!block || team == TEAM_THREAD)
        return;
    LIST_FOR (variable, block->variables) {
        if (!variable->is_accumulator)
            variable->owner = team;
        bool needs_memory = variable->length || variable->is_cached || variable->type->size > LARGEST_COPY ||
                            (uses_of(&sharing->whole, variable) & USE_ADDRESS);
        if (is_copied(variable) && needs_memory)
            share(sharing, variable);
    }
    LIST_FOR (statement, block->statements) {
        Execution execution = execution_of(sharing->arena, statement);
        if (statement->kind == IR_LOOP) {
            share_what_loop_changes(sharing, statement);
            share_in_block(sharing, statement->body, statement->loop->body_team);
        } else if (execution == BY_THE_LEADER) {
            share_what_leader_leaves(sharing, statement);
        } else if (execution == PART_BY_PART) {
            share_in_block(sharing, statement->body, team);
            share_in_block(sharing, statement->other, team);
        }
    }
}

/* Each variable that moves to memory makes the statements that store to it the leader's, which may move more. */
void share_variables(Translation *translation, IrFunction *kernel) {
    Sharing sharing = {translation->arena, kernel, usage_of_block(translation->arena, kernel->body),
                       kernel->kernel->has_lanes};
    while (sharing.has_changed) {
        sharing.has_changed = false;
        share_in_block(&sharing, kernel->body, TEAM_GANG);
    }
}
