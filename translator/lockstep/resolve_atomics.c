/* A PE cannot reach another's memory, so no update can be atomic. One that only accumulates is a reduction. Any other
 * becomes a plain update, and its loop is left to the analysis, which must show that no two lanes share its place.
 *     loop { atomic s += a[i]; }   =>   loop reduction(+:s) { s += a[i]; } */
#include "translator/analysis/reduction_form.h"
#include "translator/analysis/usage.h"
#include "translator/ir/loops.h"
#include "translator/lockstep/passes.h"
#include "translator/optimize/parallel/passes.h"

static bool mentions_old_value(Arena *arena, const IrStmt *atomic) {
    Usage usage = usage_of_block(arena, atomic->body);
    return uses_of(&usage, atomic->arguments.items[0]->variable);
}

static bool is_captured(Arena *arena, IrStmt *atomic, const IrBlock *around) {
    Usage usage = usage_outside_body(arena, around, atomic);
    return (uses_of(&usage, atomic->arguments.items[0]->variable) | uses_of(&usage, atomic->value->variable)) &
           USE_READ;
}

static void make_plain(IrBuilder b, IrStmt *atomic, bool captures) {
    IrExpr *target = atomic->target, *old = atomic->arguments.items[0];
    b = ir_detached(b);
    b.loc = atomic->loc;
    const IrStmt *sole = atomic->body && atomic->body->statements.count == 1 ? atomic->body->statements.items[0] : NULL;
    if (!captures && sole && sole->kind == IR_ASSIGN && ir_same_expression(sole->target, atomic->value)) {
        ir_assign(b, target, ir_replace_parts(b, sole->value, old, ir_convert(b, old->type, target)));
    } else {
        ir_assign(b, old, target);
        if (atomic->value) {
            ir_merge_block(b, atomic->body);
            ir_assign(b, target, atomic->value);
        }
    }
    *atomic = (IrStmt){.kind = IR_BLOCK, .loc = atomic->loc, .body = b.block};
}

static bool is_update(Arena *arena, IrStmt *atomic, const IrBlock *around) {
    return atomic->value && (mentions_old_value(arena, atomic) || is_captured(arena, atomic, around));
}

static void resolve_in_place(IrBuilder b, IrStmt *atomic) {
    make_plain(b, atomic, !atomic->value || is_captured(b.module->arena, atomic, b.block));
}

/* Its iterations count on the atomic that is about to go. */
static void reconsider_inner_loop(IrStmt *statement, void *state) {
    Translation *translation = state;
    if (statement->kind != IR_LOOP)
        return;
    IrStmtList atomics = ir_find_all(translation->arena, statement->body, IR_ATOMIC);
    LIST_FOR (atomic, atomics)
        if (statement->kind == IR_LOOP && is_update(translation->arena, atomic, statement->body))
            take_back_independence(translation, statement, true);
}

static bool make_reduction(IrBuilder body, IrStmt *nest, const Aliasing *aliasing, IrExpr *target) {
    Effects effects = effects_of(aliasing, nest);
    int operation = reduction_in_block(nest->body, target);
    if (operation == NO_OPERATION || !is_unchanged_by(&effects, ir_address(body, target)))
        return false;
    IrVar *accumulator = ir_new_variable(body, "total", target->type, SOURCE_ASSIGNED);
    accumulator->touch = target->kind == IR_VARIABLE ? TOUCH_ALWAYS : TOUCH_IF_CHANGED;
    ir_replace_parts_in_block(body, target, ir_variable(body, accumulator));
    ir_add_reduction(body, &nest->loop->reductions, (IrReduction){(ReductionOperator)operation, accumulator, target});
    return true;
}

static bool is_reduced(const IrLoop *loop, const IrExpr *target) {
    LIST_FOR (reduction, loop->reductions)
        if (ir_same_expression(reduction->target, target))
            return true;
    return false;
}

static void leave_to_analysis(Translation *translation, IrStmt *nest, const IrStmt *update) {
    const IrLoop *original = nest->loop;
    take_back_independence(translation, nest, true);
    IrStmtList loops = ir_find_all(translation->arena, nest->body, IR_FOR);
    LIST_FOR (loop, loops)
        if (ir_dimension_of_index(original, loop->loop->dimensions.items[0]->index))
            loop->loop->written.lost_atomic = &update->loc;
}

static void resolve_in_nest(Translation *translation, IrRegion *region, IrStmt *nest) {
    Arena *arena = translation->arena;
    IrBuilder body = builder_for(translation, nest->body, nest->loc);
    ir_walk(nest->body, reconsider_inner_loop, translation);
    Usage usage = usage_of_statement(arena, nest);
    IrStmtList atomics = ir_find_all(arena, nest->body, IR_ATOMIC);
    LIST(IrStmt) shared_updates = {0};
    LIST_FOR (atomic, atomics) {
        const IrVar *root = ir_place_root(atomic->target);
        if (is_update(arena, atomic, nest->body) && !(root && (uses_of(&usage, root) & USE_DECLARE)))
            LIST_PUSH(arena, shared_updates, *atomic);
        resolve_in_place(body, atomic);
    }
    Aliasing aliasing = aliasing_in(translation, region);
    const IrStmt *contended = NULL;
    for (int i = shared_updates.count - 1; i >= 0; i--) {
        const IrStmt *update = &shared_updates.items[i];
        if (is_reduced(nest->loop, update->target) || make_reduction(body, nest, &aliasing, update->target))
            report_info(translation, update->loc, "the atomic update becomes a reduction");
        else
            contended = update;
    }
    if (contended)
        leave_to_analysis(translation, nest, contended);
}

void resolve_atomics(Translation *translation) {
    visit_nests(translation, resolve_in_nest);
    LIST_FOR (region, translation->module->regions) {
        IrStmtList atomics = ir_find_all(translation->arena, region->body, IR_ATOMIC);
        LIST_FOR (atomic, atomics)
            resolve_in_place(builder_for(translation, region->body, region->loc), atomic);
    }
}

static bool has_lanes_for(IrStmtList nests, const Location *atomic) {
    LIST_FOR (nest, nests)
        if (nest->loop->written.lost_atomic == atomic)
            return true;
    return false;
}

void refuse_contended_atomics(Translation *translation) {
    LIST_FOR (region, translation->module->regions) {
        IrStmtList sequentials = ir_find_all(translation->arena, region->body, IR_FOR);
        IrStmtList nests = ir_find_all(translation->arena, region->body, IR_LOOP);
        LIST_FOR (sequential, sequentials) {
            const Location *atomic = sequential->loop->written.lost_atomic;
            if (atomic && !has_lanes_for(nests, atomic))
                report_obstacle(
                    translation, *atomic,
                    "the machine has no atomic operations, and this one is no reduction into one place; use a "
                    "reduction clause, which may name an array, or let each iteration own its element");
        }
    }
}
