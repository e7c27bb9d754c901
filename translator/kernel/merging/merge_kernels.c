/* Where all gangs can wait for each other, a region is one launch. Its sequential loops and scalar code run on the
 * device, and its reductions are finished there.
 *     for (t) { launch { loop reduction(+:s) { A } }  launch { x = 1 / s; }  launch { loop { B } } }
 *         =>   launch { for (t) { loop { A }  s += combine(+, own);  x = 1 / s;  loop { B }  barrier; } } */
#include "translator/analysis/launch_values.h"
#include "translator/kernel/initial_values.h"
#include "translator/kernel/merging/merging.h"

enum { SEVERAL = 2 };

static bool needs_finisher(Arena *arena, const IrFunction *function) {
    bool has_results = function->kernel->reductions.count > 0;
    IrStmtList loops = ir_find_all(arena, function->body, IR_LOOP);
    LIST_FOR (statement, loops)
        LIST_FOR (reduction, statement->loop->reductions)
            has_results |= crosses_gangs(statement->loop, reduction);
    return has_results && !function->kernel->is_one_gang;
}

/* On the longest way through the launcher. It is exact only below SEVERAL. */
static int launch_count(Arena *arena, const IrBlock *block) {
    int count = 0;
    for (int i = 0; block && i < block->statements.count; i++) {
        const IrStmt *statement = block->statements.items[i];
        int in_body = launch_count(arena, statement->body), in_other = launch_count(arena, statement->other);
        if (statement->kind == IR_LAUNCH)
            count += needs_finisher(arena, statement->callee) ? SEVERAL : 1;
        else if (statement->kind == IR_REPEAT)
            count += in_body + in_other ? SEVERAL : 0;
        else
            count += (in_body > in_other ? in_body : in_other) + (statement->kind == IR_GOTO);
    }
    return count;
}

static bool has_gang_dimensions(const IrFunction *function, IrStmtList loops) {
    LIST_FOR (statement, loops)
        if (statement->loop->gang_dimension)
            return true;
    return function->kernel->sizes.gangs[1] != NULL;
}

static bool has_fixed_length(const Merger *merger, const IrFunction *function, const IrVar *variable) {
    if (!variable->length)
        return true;
    IrExpr *length =
        estimated_launch_value(builder_for_body(merger->translation, function), function, variable->length);
    return length && is_fixed(merger, length);
}

/* The host takes all scratch memory before the launch. */
static const IrVar *variable_of_changing_size(const Merger *merger, const IrFunction *function) {
    IrBuilder b = builder_for_body(merger->translation, function);
    Usage usage = usage_of_block(b.module->arena, function->body);
    LIST_FOR (reduction, function->kernel->reductions)
        if (!has_fixed_length(merger, function, reduction->accumulator))
            return reduction->accumulator;
    LIST_FOR (variable, usage.variables) {
        const IrVar *home = variable->home ? ir_address(b, variable->home)->variable : NULL;
        if (!has_fixed_length(merger, function, variable) ||
            (home && home->source == SOURCE_SCRATCH && !is_fixed(merger, home->definition)))
            return variable;
    }
    return NULL;
}

static const char *obstacle_in_kernel(const Merger *merger, const IrFunction *function) {
    Arena *arena = merger->translation->arena;
    if (has_gang_dimensions(function, ir_find_all(arena, function->body, IR_LOOP)))
        return "its gangs have several dimensions";
    IrExpr *gangs = requested_gangs(builder_for_body(merger->translation, function), function);
    if (gangs && !is_fixed(merger, gangs))
        return "the number of gangs is computed within the region";
    const IrVar *variable = variable_of_changing_size(merger, function);
    return variable ? arena_format(arena, "the size of '%s' is computed within the region", variable->name) : NULL;
}

static Obstacle obstacle_in_region(const Merger *merger, IrStmtList launches) {
    LIST_FOR (launch, launches) {
        const char *reason = obstacle_in_kernel(merger, launch->callee);
        if (reason)
            return (Obstacle){reason, launch->callee->loc};
    }
    return obstacle_in_launcher(merger);
}

/* Between two constructs, memory may be put to use for another type. */
static Aliasing aliasing_across(const Translation *translation, const IrRegion *region, IrStmtList launches) {
    IrBuilder all = ir_detached(builder_for(translation, NULL, (Location){0}));
    LIST_FOR (launch, launches)
        ir_emit(all, IR_BLOCK)->body = launch->callee->body;
    Usage usage = usage_of_block(translation->arena, all.block);
    return aliasing_of(&usage, may_optimise(translation, "strict-aliasing") && !region->join);
}

static void merge_region(Translation *translation, IrRegion *region) {
    IrStmtList launches = ir_find_all(translation->arena, region->body, IR_LAUNCH);
    if (launch_count(translation->arena, region->body) < SEVERAL)
        return;
    Merger merger = {.translation = translation, .region = region};
    find_varying_variables(&merger);
    Obstacle obstacle = obstacle_in_region(&merger, launches);
    if (obstacle.reason) {
        report_info(translation, obstacle.loc, "%s: %s",
                    region->join ? "regions are not joined here" : "the region is not merged into one launch",
                    obstacle.reason);
        return;
    }
    if (!region->join)
        report_info(translation, region->loc, "the region is merged into one launch");
    merger.aliasing = aliasing_across(translation, region, launches);
    merger.merged = ir_new_kernel(builder_for(translation, region->body, region->loc));
    merger.merged->kernel->has_lanes = merger.merged->kernel->is_merged = true;
    move_launcher_to_device(&merger);
    launch_initial_values(translation, region, builder_for_body(translation, merger.merged));
    turn_launches_into_phases(&merger);
    copy_scalars_to_threads(&merger);
    place_barriers(&merger);
}

void merge_kernels(Translation *translation) {
    if (!translation->target->has_device_barrier)
        return;
    LIST_FOR (region, translation->module->regions)
        merge_region(translation, region);
    drop_unlaunched_kernels(translation);
}
