/* A region has one gang, so its own reductions are plain code, and its sizes and cache directives mean nothing.
 *     reduction(+:s) { A }   =>   t = 0; A; s += t; */
#include "translator/analysis/reduction_form.h"
#include "translator/ir/values.h"
#include "translator/lockstep/passes.h"
#include "translator/optimize/parallel/parallelising.h"

/* Saves the two kernels that would start and finish the accumulator. */
static bool accumulate_in_place(IrBuilder b, const IrReduction *reduction) {
    IrVar *own = reduction->accumulator;
    if (reduction->target->kind != IR_VARIABLE || own->length ||
        reduction_in_block(b.block, ir_variable(b, own)) != (int)reduction->operation)
        return false;
    ir_rename_in_block(b, own, reduction->target->variable);
    pass_clauses_on(b.block, own, reduction->target->variable);
    return true;
}

static void expand_reduction(IrBuilder b, const IrReduction *reduction) {
    IrBuilder start = ir_detached(b);
    ir_start_accumulator(start, reduction);
    ir_prepend(b, start.block);
    ir_accumulate_all(b, reduction->operation, reduction->target, ir_variable(b, reduction->accumulator),
                      reduction->accumulator->length);
}

static void drop_cache(IrBuilder b, IrStmt *cache, void *translation) {
    report_info(translation, b.loc, "'%s' is not cached: the machine has no cache", cache->cache->text);
}

/* The loops that copy or fill a whole array may be parallel too. */
static void offer_to_analysis(IrStmt *statement, void *arena) {
    if (statement->kind != IR_REPEAT || statement->loop)
        return;
    statement->loop = ARENA_NEW(arena, IrLoop);
    *statement->loop = (IrLoop){.written.is_auto = true, .allowed_levels = ALL_LEVELS};
}

void run_as_one_gang(Translation *translation) {
    LIST_FOR (region, translation->module->regions) {
        IrBuilder b = builder_for(translation, region->body, region->loc);
        if (region->sizes.gangs[0] || region->sizes.workers || region->sizes.lanes)
            report_info(translation, region->loc, "the launch sizes are ignored: the data's layout places the work");
        LIST_FOR (reduction, region->reductions)
            if (!accumulate_in_place(b, reduction))
                expand_reduction(b, reduction);
        region->sizes = (IrSizes){0};
        region->reductions.count = 0;
        ir_rewrite(b, IR_CACHE, drop_cache, translation);
        ir_walk(region->body, offer_to_analysis, translation->arena);
    }
}
