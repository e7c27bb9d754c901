/* What several passes need. */
#include "translator/lockstep/passes.h"

#include "translator/optimize/nests.h"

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

void run_as_written(IrBuilder b, IrStmt *loop, void *unused) {
    IrReductionList continued = {0}, others = {0};
    LIST_FOR (reduction, loop->loop->reductions) {
        IrVar *own = reduction->accumulator;
        if (own->is_implicit && !own->length && own->type->kind != IR_ARRAY)
            LIST_PUSH(b.module->arena, continued, reduction);
        else
            LIST_PUSH(b.module->arena, others, reduction);
    }
    loop->loop->reductions = others;
    if (continued.count)
        b = ir_open_block(b);
    LIST_FOR (reduction, continued) {
        reduction->accumulator->is_accumulator = false;
        ir_declare(b, reduction->accumulator);
        ir_assign(b, ir_variable(b, reduction->accumulator), reduction->target);
    }
    run_in_order(b, loop, unused);
    LIST_FOR (reduction, continued)
        ir_assign(b, reduction->target, ir_variable(b, reduction->accumulator));
}

void take_back_independence(Translation *translation, IrStmt *loop, bool is_auto) {
    IrBuilder holder = ir_detached(builder_for(translation, NULL, loop->loc));
    IrStmt original = *loop;
    run_as_written(holder, &original, NULL);
    *loop = *ir_last_statement(holder);
    flatten_blocks(ir_within(holder, loop->body));
    IrStmtList sequentials = ir_find_all(translation->arena, loop->body, IR_FOR);
    LIST_FOR (sequential, sequentials)
        if (is_auto && dimension_of_index(original.loop, sequential->loop->dimensions.items[0]->index))
            make_auto(translation->arena, sequential->loop, original.loop);
}
