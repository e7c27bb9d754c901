/* Gives each loop nest of a parallel region a kernel of its own, so that each can be shaped for itself. The end of a
 * kernel orders more than the region promised, so that is right whenever no gang hands a variable from one to the next.
 *     launch { n = 9; loop { A } loop { B } }   =>   launch { n = 9; loop { A } } launch { n = 9; loop { B } } */
#include "translator/optimize/drafts.h"
#include "translator/optimize/mapping/passes.h"
#include "translator/optimize/nests.h"

static bool is_accumulator_of(const IrKernel *kernel, const IrVar *variable) {
    LIST_FOR (reduction, kernel->reductions)
        if (reduction->accumulator == variable)
            return true;
    return false;
}

static bool stands_alone(Arena *arena, const IrKernel *kernel, IrStmt *statement) {
    const IrLoop *loop = statement->loop;
    Usage usage = usage_of_statement(arena, statement);
    LIST_FOR (variable, usage.variables) {
        unsigned uses = uses_of(&usage, variable);
        if ((uses & (USE_WRITE | USE_ADDRESS)) && !(uses & USE_DECLARE) && variable->owner != TEAM_DEVICE &&
            !is_accumulator_of(kernel, variable))
            return false;
    }
    return (loop->allowed_levels & LEVEL_GANG) && (!loop->requested_levels || (loop->requested_levels & LEVEL_GANG)) &&
           !loop->chunk && !loop->gang_dimension && is_self_contained(arena, statement);
}

/* Through a pointer to one of the gang's variables, a nest could hand that on unseen. */
static bool can_repeat(Arena *arena, const IrKernel *kernel, IrStmt *statement) {
    if (statement->kind != IR_ASSIGN || statement->target->kind != IR_VARIABLE)
        return false;
    Usage usage = usage_of_statement(arena, statement);
    LIST_FOR (variable, usage.variables)
        if (is_accumulator_of(kernel, variable) ||
            ((uses_of(&usage, variable) & USE_ADDRESS) && variable->owner != TEAM_DEVICE))
            return false;
    return !usage.reads_memory && !usage.writes_memory;
}

/* Loops of one dimension have nothing to gain that would pay for another launch. */
static int count_nests(const Translation *translation, const IrFunction *function) {
    Arena *arena = translation->arena;
    const IrKernel *kernel = function->kernel;
    int loops = 0;
    bool has_deep_nest = false;
    flatten_blocks(builder_for(translation, function->body, function->loc));
    LIST_FOR (statement, function->body->statements) {
        if (statement->kind != IR_LOOP ? !can_repeat(arena, kernel, statement)
                                       : !stands_alone(arena, kernel, statement))
            return 0;
        if (statement->kind == IR_LOOP) {
            loops++;
            has_deep_nest |= statement->loop->dimensions.count > 1 || usage_of_block(arena, statement->body).has_loop;
        }
    }
    return has_deep_nest && !kernel->is_one_gang && !kernel->sizes.gangs[0] ? loops : 0;
}

static void keep_only_nest(const Translation *translation, IrFunction *kernel, int number) {
    IrBuilder b = builder_for(translation, kernel->body, kernel->loc);
    IrBlock old = ir_take_statements(b);
    LIST_FOR (statement, old.statements) {
        if (statement->kind == IR_LOOP && number-- > 0)
            continue;
        ir_append(b, statement);
        if (statement->kind == IR_LOOP) {
            kernel->loc = statement->loc;
            break;
        }
    }
    drop_idle_reductions(translation->arena, kernel->body, &kernel->kernel->reductions);
}

static void separate_in_kernel(IrBuilder launcher, IrStmt *launch, void *state) {
    Translation *translation = state;
    IrFunction *whole = launch->callee;
    int nests = count_nests(translation, whole);
    if (nests > 1)
        report_info(translation, whole->loc, "each of the region's %d loop nests gets a kernel of its own", nests);
    for (int number = 0; number + 1 < nests; number++) {
        IrFunction *draft = draft_version(translation, whole);
        keep_only_nest(translation, draft, number);
        launch_draft(launcher, draft);
    }
    if (nests > 1)
        keep_only_nest(translation, whole, nests - 1);
    ir_append(launcher, launch);
}

void separate_nests(Translation *translation) {
    if (translation->target->transaction_size)
        rewrite_launches(translation, separate_in_kernel);
}
