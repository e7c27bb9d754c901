/* What several passes need. */
#include "translator/lockstep/passes.h"

#include "translator/ir/loops.h"
#include "translator/optimize/blocks.h"

static void visit_in_block(Translation *translation, IrRegion *region, const IrBlock *block, NestVisitor *visit) {
    if (!block)
        return;
    LIST_FOR (statement, block->statements) {
        if (statement->kind == IR_LOOP)
            visit(translation, region, statement);
        /* The visit may have made it sequential. */
        if (statement->kind != IR_LOOP) {
            visit_in_block(translation, region, statement->body, visit);
            visit_in_block(translation, region, statement->other, visit);
        }
    }
}

void visit_nests(Translation *translation, NestVisitor *visit) {
    LIST_FOR (region, translation->module->regions)
        visit_in_block(translation, region, region->body, visit);
}

static void make_auto(Arena *arena, IrLoop *sequential, const IrLoop *original) {
    sequential->written.is_auto = true;
    sequential->allowed_levels = ALL_LEVELS;
    sequential->levels_are_hints = original->levels_are_hints;
    LIST_FOR (reduction, original->reductions) {
        IrReduction *declared = ARENA_NEW(arena, IrReduction);
        *declared = (IrReduction){.operation = reduction->operation, .accumulator = reduction->accumulator};
        LIST_PUSH(arena, sequential->written.reductions, declared);
    }
}

void take_back_independence(Translation *translation, IrStmt *loop, bool is_auto) {
    IrBuilder holder = ir_detached(builder_for(translation, NULL, loop->loc));
    IrStmt original = *loop;
    ir_run_in_order(holder, &original, NULL);
    *loop = *ir_last_statement(holder);
    flatten_blocks(ir_within(holder, loop->body));
    IrStmtList sequentials = ir_find_all(translation->arena, loop->body, IR_FOR);
    LIST_FOR (sequential, sequentials)
        if (is_auto && ir_dimension_of_index(original.loop, sequential->loop->dimensions.items[0]->index))
            make_auto(translation->arena, sequential->loop, original.loop);
}
