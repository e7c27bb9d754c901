/* Every iteration of a nest will run at once, in a kernel of its own, and the region's variables will lie in memory
 * that all of them share. This settles what the iterations may still do with those. */
#include "translator/analysis/reduction_form.h"
#include "translator/kernel/passes.h"
#include "translator/lockstep/passes.h"
#include "translator/optimize/nests.h"

/* A gang runs its iterations of a gang loop one after the other, so they may all use its variables. */
static void reconsider_if_work_space_is_shared(Translation *translation, IrRegion *region, IrStmt *statement) {
    const IrLoop *loop = statement->loop;
    unsigned levels = loop->allowed_levels & (loop->requested_levels ? loop->requested_levels : ALL_LEVELS);
    Usage whole = usage_of_block(translation->arena, region->body);
    if ((levels & LEVEL_GANG) && !loop->levels_are_hints && uses_work_space(&whole, statement))
        take_back_independence(translation, statement, true);
}

/* A reduction clause allows the loops inside to reorder its terms too. */
static void pass_reduction_inwards(IrBuilder b, const IrStmt *outer, const IrReduction *reduction) {
    IrStmtList loops = ir_find_all(b.module->arena, outer->body, IR_FOR);
    LIST_FOR (inner, loops) {
        if (reduction_in_block(inner->body, ir_variable(b, reduction->accumulator)) != (int)reduction->operation)
            continue;
        IrReduction *declared = ARENA_NEW(b.module->arena, IrReduction);
        *declared = (IrReduction){.operation = reduction->operation, .accumulator = reduction->accumulator};
        LIST_PUSH(b.module->arena, inner->loop->written.reductions, declared);
    }
}

static void prepare_loop(IrStmt *statement, void *translation) {
    IrLoop *loop = statement->loop;
    if (!loop)
        return;
    IrReductionList reductions = statement->kind == IR_LOOP ? loop->reductions : loop->written.reductions;
    LIST_FOR (reduction, reductions)
        pass_reduction_inwards(builder_for(translation, statement->body, statement->loc), statement, reduction);
    bool is_tiled = loop->written.tiles || (loop->dimensions.count && loop->dimensions.items[0]->tile);
    if (loop->requested_levels || is_tiled)
        report_info(translation, statement->loc, "levels and tiles are ignored: the data's layout places the work");
    LIST_FOR (dimension, loop->dimensions)
        dimension->tile = 0;
    loop->written.tiles = NULL;
    loop->chunk = NULL;
    loop->sizes = (IrSizes){0};
    loop->gang_dimension = 0;
    loop->allowed_levels = ALL_LEVELS;
    /* A loop that asks for gangs always gets a kernel. */
    loop->requested_levels = statement->kind == IR_LOOP ? LEVEL_GANG : 0;
}

void prepare_nests(Translation *translation) {
    LIST_FOR (region, translation->module->regions)
        privatise_scalars(translation, &(IrFunction){.loc = region->loc, .body = region->body});
    visit_nests(translation, reconsider_if_work_space_is_shared);
    LIST_FOR (region, translation->module->regions)
        ir_walk(region->body, prepare_loop, translation);
}

static void forget_requested_levels(IrStmt *statement, void *unused) {
    (void)unused;
    if (statement->loop)
        statement->loop->requested_levels = 0;
}

void forget_levels(Translation *translation, IrFunction *kernel) {
    (void)translation;
    ir_walk(kernel->body, forget_requested_levels, NULL);
}
