#include "translator/ir/loops.h"

#include "translator/ir/values.h"

IrDimension *ir_inner_dimension(const IrLoop *loop, int from_inside) {
    return loop->dimensions.items[loop->dimensions.count - 1 - from_inside];
}

IrDimension *ir_dimension_of_index(const IrLoop *loop, const IrVar *variable) {
    LIST_FOR (dimension, loop->dimensions)
        if (dimension->index == variable)
            return dimension;
    return NULL;
}

IrExpr *ir_iteration_count(IrBuilder b, const IrLoop *loop) {
    IrExpr *total = ir_i64(b, 1);
    LIST_FOR (dimension, loop->dimensions)
        total = ir_binary(b, IR_MULTIPLY, total, dimension->count);
    return total;
}

IrExpr *ir_position_in(IrBuilder b, const IrDimension *dimension) {
    const IrType *i64 = ir_type(IR_I64);
    IrExpr *index = ir_convert(b, i64, ir_variable(b, dimension->index)), *first = ir_convert(b, i64, dimension->first);
    if (ir_is_constant(dimension->step, -1))
        return ir_binary(b, IR_SUBTRACT, first, index);
    return ir_binary(b, IR_DIVIDE, ir_binary(b, IR_SUBTRACT, index, first), dimension->step);
}

bool ir_reduces_array(IrReductionList reductions) {
    LIST_FOR (reduction, reductions)
        if (reduction->accumulator->length || reduction->accumulator->type->kind == IR_ARRAY)
            return true;
    return false;
}

void ir_name_bounds(IrBuilder b, IrLoop *loop) {
    LIST_FOR (dimension, loop->dimensions) {
        dimension->first = ir_snapshot(b, "first", dimension->first);
        dimension->step = ir_snapshot(b, "step", dimension->step);
        dimension->count = ir_snapshot(b, "count", dimension->count);
    }
}

IrExpr *ir_replace_dimension(IrBuilder body, IrDimension *dimension, const char *name, IrExpr *count) {
    IrExpr *index = ir_local(body, name, ir_type(IR_I64));
    *dimension =
        (IrDimension){.index = index->variable, .first = ir_i64(body, 0), .step = ir_i64(body, 1), .count = count};
    return index;
}

IrBuilder ir_open_in_order(IrBuilder b, IrDimension *dimension) {
    IrLoop *loop = ARENA_NEW(b.module->arena, IrLoop);
    IrBuilder inside = ir_open_loop(b, loop);
    ir_last_statement(b)->kind = IR_FOR;
    LIST_PUSH(b.module->arena, loop->dimensions, dimension);
    ir_declare(inside, dimension->index);
    return inside;
}

void ir_run_in_order(IrBuilder b, IrStmt *loop, void *unused) {
    (void)unused;
    b = ir_open_block(b);
    IrReductionList reductions = loop->loop->reductions;
    bool repeats_bounds = loop->loop->dimensions.count > 1;
    LIST_FOR (dimension, loop->loop->dimensions)
        repeats_bounds |= !ir_is_integer(dimension->index->type);
    if (repeats_bounds)
        ir_name_bounds(b, loop->loop);
    LIST_FOR (reduction, reductions)
        ir_start_accumulator(b, reduction);
    IrBuilder body = ir_within(b, loop->body), innermost = b;
    IrBlock work = ir_take_statements(body);
    /* The index of a loop in order is an integer that its body never assigns, so the body's own is set from it. */
    LIST_FOR (dimension, loop->loop->dimensions) {
        IrDimension written = *dimension;
        bool is_integer = ir_is_integer(written.index->type);
        if (!is_integer)
            *dimension = (IrDimension){.first = ir_i64(b, 0), .step = ir_i64(b, 1), .count = written.count};
        const IrType *type = is_integer ? written.index->type : ir_type(IR_I64);
        dimension->index = ir_new_variable(b, written.index->name, type, SOURCE_ASSIGNED);
        innermost = ir_open_in_order(innermost, dimension);
        IrExpr *index = ir_variable(b, dimension->index);
        ir_assign(body, ir_variable(b, written.index), is_integer ? index : ir_index_value(b, &written, index));
    }
    ir_append_all(body, &work);
    ir_emit(innermost, IR_BLOCK)->body = loop->body;
    LIST_FOR (reduction, reductions)
        ir_accumulate_all(b, reduction->operation, reduction->target, ir_variable(b, reduction->accumulator),
                          reduction->accumulator->length);
}

IrStmt *ir_emit_count(IrBuilder b, const char *name, IrExpr *first, IrExpr *end, IrExpr *step) {
    IrStmt *count = ir_emit(b, IR_COUNT);
    count->target = ir_local(b, name, first->type);
    count->body = ir_detached(b).block;
    IrExpr *arguments[] = {first, end, step};
    for (int i = 0; i < COUNT_OF(arguments); i++)
        LIST_PUSH(b.module->arena, count->arguments, arguments[i]);
    return count;
}
