#include "translator/ir/counting.h"

/* How far the limit lies above the first index. A real limit acts as the whole number that ends the loop at the same
 * place. */
static IrExpr *distance_to_limit(IrBuilder b, IrLoopTest test) {
    const IrType *i64 = ir_type(IR_I64), *type = test.limit->type;
    if (type->kind == IR_POINTER) {
        if (type->base->kind == IR_VOID)
            type = ir_pointer_type(b.module->arena, ir_type(IR_U8));
        return ir_binary(b, IR_DISTANCE, ir_convert(b, type, test.limit), ir_convert(b, type, test.first));
    }
    if (ir_is_float(type)) {
        bool rounds_up = test.comparison == IR_LESS || test.comparison == IR_GREATER_EQUAL;
        IrExpr *whole = ir_convert(b, i64, ir_math(b, rounds_up ? "ceil" : "floor", test.limit, NULL));
        IrExpr *first = test.first->kind == IR_CONVERT ? test.first->operands[0] : test.first;
        return ir_binary(b, IR_SUBTRACT, whole, ir_convert(b, i64, first));
    }
    const IrType *wide = type->kind == IR_U64 ? type : i64;
    return ir_convert(b, i64,
                      ir_binary(b, IR_SUBTRACT, ir_convert(b, wide, test.limit), ir_convert(b, wide, test.first)));
}

IrExpr *ir_trip_count(IrBuilder b, IrLoopTest test, IrExpr *step) {
    IrExpr *distance = distance_to_limit(b, test), *count;
    if (test.comparison == IR_GREATER || test.comparison == IR_GREATER_EQUAL) {
        distance = ir_unary(b, IR_NEGATE, distance);
        step = ir_unary(b, IR_NEGATE, step);
    }
    bool excludes_limit = test.comparison == IR_LESS || test.comparison == IR_GREATER;
    if (test.comparison == IR_NOT_EQUAL) {
        count = ir_binary(b, IR_DIVIDE, distance, step);
    } else if (ir_is_constant(step, 1)) {
        count = ir_binary_number(b, IR_ADD, distance, !excludes_limit);
    } else {
        /* The distance may need all 64 bits. */
        const IrType *u64 = ir_type(IR_U64);
        IrExpr *to_last = ir_binary_number(b, IR_SUBTRACT, ir_convert(b, u64, distance), excludes_limit);
        count = ir_binary_number(b, IR_ADD, ir_binary(b, IR_DIVIDE, to_last, ir_convert(b, u64, step)), 1);
    }
    return ir_select(b, ir_binary(b, test.comparison, test.first, test.limit), ir_convert(b, ir_type(IR_I64), count),
                     ir_i64(b, 0));
}

bool ir_find_loop_test(IrBuilder b, const IrDimension *dimension, IrLoopTest *test) {
    const IrExpr *runs = dimension->count->kind == IR_SELECT ? dimension->count->operands[0] : NULL;
    if (!runs || runs->kind < IR_NOT_EQUAL || runs->kind > IR_GREATER_EQUAL || !ir_is_integer(dimension->first->type))
        return false;
    *test = (IrLoopTest){runs->kind, runs->operands[0], runs->operands[1]};
    return ir_is_integer(test->limit->type) &&
           ir_same_expression(test->first, ir_convert(b, test->limit->type, dimension->first)) &&
           ir_same_expression(dimension->count, ir_trip_count(b, *test, dimension->step));
}

IrExpr *ir_step_of(IrBuilder b, IrExpr *increase, const IrType *index_type) {
    /* Adding a large unsigned step wraps around, and so moves backwards. */
    if (increase->type->kind == IR_U32 && index_type->size <= 4)
        increase = ir_convert(b, ir_type(IR_I32), increase);
    return ir_convert(b, ir_type(IR_I64), increase);
}

IrExprKind ir_mirrored(IrExprKind comparison) {
    static const IrExprKind mirrors[] = {[IR_EQUAL] = IR_EQUAL,  [IR_NOT_EQUAL] = IR_NOT_EQUAL,
                                         [IR_LESS] = IR_GREATER, [IR_LESS_EQUAL] = IR_GREATER_EQUAL,
                                         [IR_GREATER] = IR_LESS, [IR_GREATER_EQUAL] = IR_LESS_EQUAL};
    return mirrors[comparison];
}

IrExprKind ir_negated(IrExprKind comparison) {
    static const IrExprKind opposites[] = {
        [IR_EQUAL] = IR_NOT_EQUAL,    [IR_NOT_EQUAL] = IR_EQUAL,    [IR_LESS] = IR_GREATER_EQUAL,
        [IR_LESS_EQUAL] = IR_GREATER, [IR_GREATER] = IR_LESS_EQUAL, [IR_GREATER_EQUAL] = IR_LESS};
    return opposites[comparison];
}
