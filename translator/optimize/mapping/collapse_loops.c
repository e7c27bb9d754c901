/* Joins nested parallel loops into one, so that all their iterations together fill the device.
 *     loop (i) { row = i * n; loop (j) { A } }   =>   loop (i, j) { row = i * n; A } */
#include "translator/ir/clone.h"
#include "translator/ir/loops.h"
#include "translator/optimize/mapping/passes.h"
#include "translator/optimize/nests.h"

/* A processor would pay more for starting so short a row than for running it. */
enum { SHORT_ROW = 8 };

static bool is_plain(const IrLoop *loop) {
    return loop->dimensions.count && !loop->requested_levels && !loop->chunk;
}

static IrReduction *reduction_into(const IrLoop *outer, const IrReduction *inner) {
    LIST_FOR (reduction, outer->reductions)
        if (ir_is_variable(inner->target, reduction->accumulator) && inner->operation == reduction->operation &&
            !inner->accumulator->length && ir_same_type(inner->accumulator->type, reduction->accumulator->type))
            return reduction;
    return NULL;
}

/* Each iteration of the inner loop will repeat what comes before that loop, and get its own copy of the variables. */
static bool can_repeat_prologue(Arena *arena, const IrStmt *outer, IrStmt *inner) {
    Usage inside = usage_of_block(arena, inner->body), body = usage_of_block(arena, outer->body);
    LIST_FOR (variable, outer->body->variables)
        if ((uses_of(&inside, variable) & USE_WRITE) || (uses_of(&body, variable) & USE_ADDRESS) || variable->length)
            return false;
    LIST_FOR (statement, outer->body->statements) {
        if (statement == inner)
            continue;
        Usage usage = usage_of_statement(arena, statement);
        if (statement->kind != IR_ASSIGN || statement->target->kind != IR_VARIABLE ||
            !(uses_of(&body, statement->target->variable) & USE_DECLARE) ||
            (usage.reads_memory && inside.writes_memory))
            return false;
        LIST_FOR (variable, usage.variables)
            if (uses_of(&inside, variable) & USE_WRITE)
                return false;
    }
    return true;
}

/* The inner bounds are about to be read before the outer loop, even if that has no iterations. */
static IrExpr *hoisted(const Temporaries *temporaries, IrExpr *bound) {
    bound = resolve_temporaries(temporaries, bound);
    return is_fixed_in_block(temporaries, bound) && is_harmless(bound) ? bound : NULL;
}

static bool hoist_dimensions(IrBuilder body, const IrLoop *inner, IrLoop *joined) {
    Temporaries temporaries = temporaries_of(body, body.block);
    LIST_FOR (dimension, inner->dimensions) {
        IrDimension *copy = ARENA_NEW(body.module->arena, IrDimension);
        *copy = (IrDimension){.index = dimension->index,
                              .first = hoisted(&temporaries, dimension->first),
                              .step = hoisted(&temporaries, dimension->step),
                              .count = hoisted(&temporaries, dimension->count)};
        if (!copy->first || !copy->step || !copy->count)
            return false;
        LIST_PUSH(body.module->arena, joined->dimensions, copy);
    }
    return true;
}

/* The atomics of a short loop mostly go to one place, where lanes would only get in each other's way. */
static bool is_worth_joining(const Translation *translation, IrBuilder b, const IrStmt *inner) {
    const IrExpr *count = ir_iteration_count(b, inner->loop);
    if (count->kind != IR_CONSTANT || count->integer > SHORT_ROW || translation->target->is_lockstep)
        return true;
    return translation->target->transaction_size && !ir_find_all(translation->arena, inner->body, IR_ATOMIC).count;
}

static bool absorb_inner_loop(Translation *translation, IrStmt *outer) {
    Arena *arena = translation->arena;
    IrBuilder body = builder_for(translation, outer->body, outer->loc);
    flatten_blocks(body);
    IrStmt *inner = body.block->statements.count ? ir_last_statement(body) : NULL;
    if (!inner || inner->kind != IR_LOOP || !is_plain(outer->loop) || !is_plain(inner->loop) ||
        !is_worth_joining(translation, body, inner) || !can_repeat_prologue(arena, outer, inner))
        return false;
    LIST_FOR (reduction, inner->loop->reductions)
        if (!reduction_into(outer->loop, reduction))
            return false;
    IrLoop added = {0};
    if (!hoist_dimensions(body, inner->loop, &added))
        return false;
    LIST_FOR (dimension, added.dimensions)
        LIST_PUSH(arena, outer->loop->dimensions, dimension);
    LIST_FOR (reduction, inner->loop->reductions)
        ir_rename_in_block(ir_within(body, inner->body), reduction->accumulator, reduction->target->variable);
    body.block->statements.count--;
    ir_merge_block(body, inner->body);
    report_info(translation, inner->loc, "loop is collapsed with the loop at line %d", outer->loc.line);
    return true;
}

/* A variable-length array must stay in a block that starts after its length is set. */
static bool declares_variable_array(Arena *arena, const IrStmt *loop) {
    IrStmtList loops = ir_find_all(arena, loop->body, IR_LOOP);
    return loops.count && ir_has_variable_length(loops.items[0]->body);
}

bool collapse_with_levels(Translation *translation, IrStmt *outer) {
    IrStmtList loops = ir_find_all(translation->arena, outer->body, IR_LOOP);
    if (!loops.count || has_tile_clause(outer) || declares_variable_array(translation->arena, outer))
        return false;
    IrLoop *loop = outer->loop, *inner = loops.items[0]->loop;
    unsigned levels = loop->requested_levels, inner_levels = inner->requested_levels;
    loop->requested_levels = inner->requested_levels = 0;
    bool is_joined = absorb_inner_loop(translation, outer);
    inner->requested_levels = inner_levels;
    loop->requested_levels = is_joined ? levels | inner_levels | LEVEL_VECTOR : levels;
    if (is_joined && loop->sizes.lanes && inner->sizes.lanes)
        loop->sizes.lanes = ir_binary(builder_for(translation, outer->body, outer->loc), IR_MULTIPLY, loop->sizes.lanes,
                                      inner->sizes.lanes);
    else if (is_joined && inner->sizes.lanes)
        loop->sizes.lanes = inner->sizes.lanes;
    return is_joined;
}

/* Sums that stand side by side in a loop, and store nothing, can each have that loop to themselves. */
static void distribute_over_sums(IrBuilder b, IrStmt *outer, void *translation) {
    Arena *arena = b.module->arena;
    flatten_blocks(ir_within(b, outer->body));
    IrBlock body = *outer->body;
    Usage usage = usage_of_block(arena, &body);
    bool is_possible =
        is_plain(outer->loop) && body.statements.count > 1 && !usage.writes_memory && !is_staged_by_user(outer);
    LIST_FOR (statement, body.statements)
        is_possible &= statement->kind == IR_LOOP && is_plain(statement->loop);
    LIST_FOR (variable, body.variables)
        is_possible &= !(uses_of(&usage, variable) & (USE_WRITE | USE_ADDRESS));
    if (!is_possible) {
        ir_append(b, outer);
        return;
    }
    ir_name_bounds(b, outer->loop);
    LIST_FOR (statement, body.statements) {
        *outer->body = (IrBlock){body.variables, {&statement, 1, 1}};
        IrStmt *copy = ir_clone_statement(b, outer, &(Map){0});
        drop_idle_reductions(arena, copy->body, &copy->loop->reductions);
    }
    report_info(translation, outer->loc, "loop is repeated for each of the %d sums in it", body.statements.count);
}

static void collapse_in(Translation *translation, const IrBlock *block, const IrStmt *main, bool is_in_loop) {
    if (!block)
        return;
    LIST_FOR (statement, block->statements) {
        bool is_loop = statement->kind == IR_LOOP;
        if (is_loop && has_tile_clause(statement))
            continue;
        if (is_loop && (is_in_loop || statement == main))
            while (!declares_variable_array(translation->arena, statement) && absorb_inner_loop(translation, statement))
                continue;
        collapse_in(translation, statement->body, main, is_in_loop || is_loop);
        collapse_in(translation, statement->other, main, is_in_loop);
    }
}

void collapse_loops(Translation *translation, IrFunction *kernel) {
    Nest nest = main_nest(translation, kernel);
    if (nest.statement)
        ir_rewrite(nest.b, IR_LOOP, distribute_over_sums, translation);
    collapse_in(translation, kernel->body, nest.statement, false);
}
