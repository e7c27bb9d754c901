/* Runs one thread's contiguous part of a nest row by row, so that no iteration pays for a division and each row is a
 * SIMD loop.
 *     loop (k, j, i)   =>   while (rows are left) { k, j = position; for (j to the plane's end) simd (i) { A } } */
#include "translator/analysis/usage.h"
#include "translator/ir/values.h"
#include "translator/kernel/partition_loops.h"

#include <assert.h>

static bool suits_simd(const IrReduction *reduction) {
    const IrVar *own = reduction->accumulator;
    bool is_logical = reduction->operation >= REDUCTION_AND;
    return ir_is_scalar(own->type) && !own->length && (own->type->size == 4 || own->type->size == 8) && !is_logical;
}

/* SIMD lanes get their own copies only of plain variables that the body declares, and of simple accumulators. */
static bool can_run_as_simd(const Translation *translation, const IrStmt *statement) {
    const IrLoop *loop = statement->loop;
    if (!(loop->levels & LEVEL_VECTOR) || translation->target->max_threads > 1)
        return false;
    Usage usage = usage_of_block(translation->arena, statement->body);
    LIST_FOR (variable, usage.variables) {
        unsigned uses = uses_of(&usage, variable);
        bool is_own = uses & USE_DECLARE;
        LIST_FOR (reduction, loop->reductions)
            is_own |= reduction->accumulator == variable && suits_simd(reduction);
        if (is_own ? (uses & USE_ADDRESS) || ir_holds_array(variable->type) ||
                         variable->type->size > translation->target->private_size_limit
                   : uses & (USE_WRITE | USE_ADDRESS))
            return false;
    }
    return !usage.has_loop && !usage.has_ordered_effects;
}

/* A run of the innermost dimension, in the form that host compilers vectorise: counted in the index's own type. */
static void run_row(const Translation *translation, IrBuilder b, IrStmt *statement, const IrDimension *inner,
                    Range range) {
    const IrType *type = inner->index->type;
    bool is_direct =
        ir_is_constant(inner->step, 1) && (type->kind == IR_I32 || type->kind == IR_I64 || type->kind == IR_U64);
    if (is_direct)
        range = (Range){ir_index_value(b, inner, range.begin),
                        ir_snapshot(b, "end", ir_index_value(b, inner, range.end)), ir_number(b, type, 1)};
    bool is_simd = can_run_as_simd(translation, statement);
    IrBuilder body = ir_within(b, statement->body);
    IrBlock work = ir_take_statements(body);
    IrStmt *count = emit_count(b, range, statement->body);
    count->loop = is_simd ? statement->loop : NULL;
    ir_assign(body, ir_variable(b, inner->index), is_direct ? count->target : ir_index_value(b, inner, count->target));
    ir_append_all(body, &work);
}

/* A copy of the dimensions in which the outer ones have indices that `b` declares. The body copies those to its own. */
static IrLoop with_outer_indices(IrBuilder b, IrStmt *statement) {
    IrBuilder body = ir_within(b, statement->body);
    IrBlock work = ir_take_statements(body);
    IrLoop nest = {0};
    LIST_FOR (dimension, statement->loop->dimensions) {
        IrDimension *copy = ARENA_NEW(b.module->arena, IrDimension);
        *copy = *dimension;
        LIST_PUSH(b.module->arena, nest.dimensions, copy);
        if (nest.dimensions.count == statement->loop->dimensions.count)
            break;
        IrExpr *value = ir_local(b, copy->index->name, copy->index->type);
        ir_assign(body, ir_variable(b, copy->index), value);
        copy->index = value->variable;
    }
    ir_append_all(body, &work);
    return nest;
}

/* Only the first row of a plane, which is what the two inner dimensions span, needs divisions. */
static void run_rows(const Translation *translation, IrBuilder b, IrStmt *statement, const IrLoop *nest, Range range) {
    assert(nest->dimensions.count >= 2 && nest->dimensions.items);
    int outer_count = nest->dimensions.count - 2;
    const IrDimension *middle = nest->dimensions.items[outer_count], *inner = nest->dimensions.items[outer_count + 1];
    IrExpr *position = ir_temporary(b, "position", range.begin);
    IrExpr *has_more = ir_binary(b, IR_LESS, position, range.end);
    b = ir_open_repeat(b, has_more);
    IrExpr *row = ir_temporary(b, "row", ir_binary(b, IR_DIVIDE, position, inner->count));
    IrExpr *begin = ir_temporary(b, "begin", ir_binary(b, IR_REMAINDER, position, inner->count));
    if (outer_count) {
        set_indices(b, nest, outer_count, ir_temporary(b, "plane", ir_binary(b, IR_DIVIDE, row, middle->count)));
        ir_assign(b, row, ir_binary(b, IR_REMAINDER, row, middle->count));
        b = ir_open_repeat(b, ir_binary(b, IR_AND, has_more, ir_binary(b, IR_LESS, row, middle->count)));
    } else {
        b = ir_open_repeat(b, has_more);
    }
    IrExpr *row_start = ir_binary(b, IR_SUBTRACT, position, begin);
    IrExpr *end = ir_temporary(b, "end", ir_min(b, inner->count, ir_binary(b, IR_SUBTRACT, range.end, row_start)));
    ir_assign(b, ir_variable(b, middle->index), ir_index_value(b, middle, row));
    run_row(translation, b, statement, inner, (Range){begin, end, range.stride});
    ir_assign(b, position, ir_binary(b, IR_ADD, row_start, end));
    ir_assign(b, begin, ir_i64(b, 0));
    ir_assign(b, row, ir_binary_number(b, IR_ADD, row, 1));
}

/* Positions count through one strip after another. Opens a loop over the strips that the range meets, in which the
 * dimension and the range are those of one strip. */
static IrBuilder open_strips(IrBuilder b, const IrLoop *nest, IrDimension *cut, Range *range) {
    b = ir_open_if(b, ir_binary(b, IR_LESS, range->begin, range->end));
    IrExpr *others = ir_i64(b, 1), *width = ir_snapshot(b, "strip", cut->strip);
    LIST_FOR (dimension, nest->dimensions)
        if (dimension != cut)
            others = ir_binary(b, IR_MULTIPLY, others, dimension->count);
    others = ir_snapshot(b, "others", others);
    IrExpr *first_strip = ir_binary(b, IR_DIVIDE, ir_binary(b, IR_DIVIDE, range->begin, others), width);
    Range starts = {ir_binary(b, IR_MULTIPLY, first_strip, width),
                    ir_snapshot(b, "end", ir_divide_up(b, range->end, others)), width};
    IrStmt *strips = emit_count(b, starts, ir_detached(b).block);
    b = ir_within(b, strips->body);
    IrExpr *start = strips->target, *passed = ir_binary(b, IR_MULTIPLY, start, others);
    cut->count = ir_temporary(b, "count", ir_min(b, width, ir_binary(b, IR_SUBTRACT, cut->count, start)));
    cut->first = ir_temporary(b, "first", ir_index_value(b, cut, start));
    range->begin = ir_max(b, ir_binary(b, IR_SUBTRACT, range->begin, passed), ir_i64(b, 0));
    range->end = ir_temporary(
        b, "end",
        ir_min(b, ir_binary(b, IR_SUBTRACT, range->end, passed), ir_binary(b, IR_MULTIPLY, cut->count, others)));
    return b;
}

void run_contiguous(const Translation *translation, IrBuilder b, IrStmt *statement, Range range) {
    if (statement->loop->dimensions.count == 1) {
        run_row(translation, b, statement, statement->loop->dimensions.items[0], range);
        return;
    }
    IrLoop nest = with_outer_indices(b, statement);
    LIST_FOR (dimension, nest.dimensions)
        if (dimension->strip)
            b = open_strips(b, &nest, dimension, &range);
    run_rows(translation, b, statement, &nest, range);
}
