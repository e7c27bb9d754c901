/* A reduction that was found on an array element ends with a store to that element, even where the loop made none: then
 * the element may lie outside its array, or belong to another thread. Such a store is put under a condition.
 *     loop (n) reduction(+:c[i])                 =>   if (n > 0) loop (n) reduction(+:c[i])
 *     loop reduction(+:c[i]) { if (x) c[i] += }  =>   t = 0; loop reduction(+:t) { ... } if (t != 0) c[i] += t; */
#include "translator/ir/values.h"
#include "translator/optimize/blocks.h"
#include "translator/optimize/parallel/passes.h"

typedef struct Around {
    const struct Around *outer;
    IrStmt *statement;
    const IrBlock *block; /* The one that holds it. */
} Around;

static bool is_stored_beside(const Aliasing *aliasing, IrBuilder b, const IrBlock *block, IrExpr *target) {
    bool is_stored = false;
    LIST_FOR (statement, block->statements) {
        if (statement->kind == IR_LABEL || !is_self_contained(b.module->arena, statement))
            return false;
        is_stored |= statement->kind == IR_ASSIGN && ir_same_expression(statement->target, target);
    }
    if (!is_stored)
        return false;
    Effects effects =
        effects_of(aliasing, &(IrStmt){.kind = IR_BLOCK, .body = &(IrBlock){.statements = block->statements}});
    return is_unchanged_by(&effects, ir_address(b, target));
}

static bool is_known_to_run(const Aliasing *aliasing, const Around *around, IrExpr *count) {
    if (count->kind == IR_CONSTANT)
        return count->integer > 0;
    for (; around; around = around->outer) {
        if (!around->statement->loop)
            continue;
        LIST_FOR (dimension, around->statement->loop->dimensions) {
            if (!ir_same_expression(dimension->count, count))
                continue;
            Effects effects = effects_of(aliasing, around->statement);
            return is_unchanged_by(&effects, count);
        }
    }
    return false;
}

static void add_if_changed(IrBuilder b, ReductionOperator operation, IrExpr *target, IrExpr *total) {
    const IrType *type = total->type->size < 4 ? ir_type(IR_I32) : total->type;
    IrExpr *identity = ir_convert(b, type, ir_identity(b, operation, total->type));
    ir_accumulate(ir_open_if(b, ir_binary(b, IR_NOT_EQUAL, ir_convert(b, type, total), identity)), operation, target,
                  total);
}

static void reduce_through_temporary(IrBuilder before, IrBuilder after, IrReduction *reduction) {
    const IrType *type = reduction->target->type;
    IrExpr *total = ir_local(before, "total", type), *index;
    if (type->kind == IR_ARRAY) {
        IrBuilder each = ir_open_range(before, ir_i64(before, type->length), &index);
        ir_assign(each, ir_element(each, total, index), ir_identity(each, reduction->operation, type->base));
        each = ir_open_range(after, ir_i64(after, type->length), &index);
        add_if_changed(each, reduction->operation, ir_element(each, reduction->target, index),
                       ir_element(each, total, index));
    } else {
        ir_assign(before, total, ir_identity(before, reduction->operation, type));
        add_if_changed(after, reduction->operation, reduction->target, total);
    }
    reduction->target = total;
}

/* The test goes outside the loops that hold nothing else, so that a perfect nest stays one. */
static void run_unless_empty(const Aliasing *aliasing, IrBuilder b, const Around *around, IrExpr *count) {
    bool reads_memory = usage_of_expression(b.module->arena, count).reads_memory;
    while (around->outer && around->outer->statement->loop && around->block->statements.count == 1 && !reads_memory) {
        Effects effects = effects_of(aliasing, around->outer->statement);
        if (!is_unchanged_by(&effects, count))
            break;
        around = around->outer;
    }
    IrStmt *statement = around->statement;
    wrap_in_block(b, statement);
    statement->kind = IR_IF;
    statement->value = ir_binary_number(b, IR_GREATER, count, 0);
}

static void protect_loop(const Aliasing *aliasing, IrBuilder b, const Around *around) {
    const IrLoop *loop = around->statement->loop;
    IrBuilder before = ir_detached(b), after = ir_detached(b);
    IrExpr *count = NULL;
    LIST_FOR (reduction, loop->reductions) {
        IrTouch touch = reduction->accumulator->touch;
        reduction->accumulator->touch = TOUCH_ALWAYS;
        if (touch == TOUCH_ALWAYS || is_stored_beside(aliasing, b, around->block, reduction->target))
            continue;
        if (touch == TOUCH_IF_CHANGED || loop->dimensions.count > 1)
            reduce_through_temporary(before, after, reduction);
        else if (!is_known_to_run(aliasing, around->outer, loop->dimensions.items[0]->count))
            count = loop->dimensions.items[0]->count;
    }
    if (before.block->statements.count) {
        wrap_in_block(b, around->statement);
        IrBuilder block = ir_within(b, around->statement->body);
        ir_prepend(block, before.block);
        ir_merge_block(block, after.block);
    }
    if (count)
        run_unless_empty(aliasing, b, around, count);
}

static void protect_in_block(const Aliasing *aliasing, IrBuilder b, const Around *outer) {
    if (!b.block)
        return;
    LIST_FOR (statement, b.block->statements) {
        Around around = {outer, statement, b.block};
        IrBlock *body = statement->body, *other = statement->other;
        b.loc = statement->loc;
        protect_in_block(aliasing, ir_within(b, body), &around);
        protect_in_block(aliasing, ir_within(b, other), &around);
        while (around.statement->body != body)
            around = (Around){outer, around.statement->body->statements.items[0], around.statement->body};
        if (around.statement->kind == IR_LOOP)
            protect_loop(aliasing, b, &around);
    }
}

void protect_reductions(Translation *translation) {
    LIST_FOR (region, translation->module->regions) {
        Aliasing aliasing = aliasing_in(translation, region);
        IrBuilder b = builder_for(translation, region->body, region->loc);
        protect_in_block(&aliasing, b, NULL);
        flatten_blocks(b);
    }
}
