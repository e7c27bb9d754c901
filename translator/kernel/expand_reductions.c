/* Spells out the reductions within a gang. Each team that runs the loop's body has an accumulator of its own.
 *     loop vector reduction(+:s) { A }   =>   own = 0; loop vector { A } total = combine(+, own); s += total; */
#include "translator/analysis/usage.h"
#include "translator/ir/values.h"
#include "translator/kernel/passes.h"

typedef struct Merge {
    const IrLoop *loop;
    ReductionOperator operation;
} Merge;

static void merge_leaf(IrBuilder b, IrExpr *target, IrExpr *own, const void *state) {
    const Merge *merge = state;
    if (merge->loop->team != merge->loop->body_team) {
        IrExpr *total = ir_local(b, "total", own->type);
        ir_combine(b, total, merge->operation, own, merge->loop->team, merge->loop->body_team);
        own = total;
    }
    ir_accumulate(b, merge->operation, target, own);
}

/* Where each team that runs the loop's body runs once. */
static IrBuilder open_for_each_team(IrBuilder b, const IrLoop *loop) {
    if (loop->team == loop->body_team)
        return b;
    IrLoop *once = ARENA_NEW(b.module->arena, IrLoop);
    *once = (IrLoop){.team = loop->team, .body_team = loop->body_team};
    return ir_open_loop(b, once);
}

/* The accumulators last for the whole of `span`, which is their loop or a statement around it. */
static void expand_around(IrBuilder b, IrStmt *span, const IrLoop *loop, IrReductionList reductions) {
    b = ir_open_block(b);
    IrBuilder each = open_for_each_team(b, loop);
    LIST_FOR (reduction, reductions) {
        IrVar *own = reduction->accumulator;
        own->owner = loop->body_team;
        ir_declare(b, own);
        ir_set_to_identity(each, reduction->operation, ir_variable(b, own), own->length);
    }
    ir_append(b, span);
    LIST_FOR (reduction, reductions) {
        IrVar *own = reduction->accumulator;
        ir_for_each_leaf(b, reduction->target, ir_variable(b, own), own->length, merge_leaf,
                         &(Merge){loop, reduction->operation});
        reduction->target = NULL;
    }
}

static void expand_in_loop(IrBuilder b, IrStmt *statement, void *unused) {
    (void)unused;
    IrReductionList left = {0};
    LIST_FOR (reduction, statement->loop->reductions)
        if (reduction->target)
            LIST_PUSH(b.module->arena, left, reduction);
    if (left.count)
        expand_around(b, statement, statement->loop, left);
    else
        ir_append(b, statement);
}

/* Whether nothing in the statement but the reduction itself can see its target. */
static bool is_unseen_in(const Usage *kernel, IrStmt *span, IrReduction *reduction) {
    IrExpr *target = reduction->target;
    if (!target || target->kind != IR_VARIABLE || target->variable->is_shared || !ir_is_scalar(target->type) ||
        reduction->accumulator->length || (uses_of(kernel, target->variable) & USE_ADDRESS))
        return false;
    /* A logical one would change a target of 5 to 1 even if its loop is never reached. */
    if (reduction->operation >= REDUCTION_AND)
        return false;
    reduction->target = NULL;
    Usage others = usage_of_statement(kernel->arena, span);
    reduction->target = target;
    return !uses_of(&others, target->variable);
}

static void find_outermost_loops(Arena *arena, const IrBlock *block, IrStmtList *loops) {
    if (!block)
        return;
    LIST_FOR (statement, block->statements) {
        if (statement->kind == IR_LOOP) {
            LIST_PUSH(arena, *loops, statement);
        } else {
            find_outermost_loops(arena, statement->body, loops);
            find_outermost_loops(arena, statement->other, loops);
        }
    }
}

/* A combine makes a team wait, so one after a sequential loop is better than one in each of its rounds. */
static void combine_after_repeats(Translation *translation, const Usage *kernel, IrBlock *block) {
    Arena *arena = translation->arena;
    for (int i = 0; block && i < block->statements.count; i++) {
        IrStmt *span = block->statements.items[i];
        IrStmtList loops = {0};
        if (span->kind == IR_REPEAT && is_self_contained(arena, span))
            find_outermost_loops(arena, span->body, &loops);
        LIST_FOR (statement, loops) {
            IrReductionList lifted = {0};
            LIST_FOR (reduction, statement->loop->reductions)
                if (statement->loop->team != statement->loop->body_team && is_unseen_in(kernel, span, reduction))
                    LIST_PUSH(arena, lifted, reduction);
            if (!lifted.count)
                continue;
            IrBuilder wrapper = ir_detached(builder_for(translation, block, span->loc));
            expand_around(wrapper, block->statements.items[i], statement->loop, lifted);
            block->statements.items[i] = ir_last_statement(wrapper);
            report_info(translation, statement->loc, "the lanes combine their results once, after the loop at line %d",
                        span->loc.line);
        }
        combine_after_repeats(translation, kernel, span->body);
        combine_after_repeats(translation, kernel, span->other);
    }
}

void expand_reductions(Translation *translation, IrFunction *kernel) {
    Usage usage = usage_of_block(translation->arena, kernel->body);
    if (may_optimise(translation, "late-combine"))
        combine_after_repeats(translation, &usage, kernel->body);
    ir_rewrite(builder_for_body(translation, kernel), IR_LOOP, expand_in_loop, NULL);
}
