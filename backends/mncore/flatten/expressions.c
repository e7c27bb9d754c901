/* The kernel's expressions as terms. Both arms of a choice are evaluated, since nothing traps. */
#include "backends/mncore/flatten/flattener.h"

#include "backends/mncore/code/block.h"

static IrExpr *add_bytes(Flattener *f, IrExpr *offset, IrExpr *count, int64_t size) {
    IrExpr *bytes = ir_binary_number(f->b, IR_MULTIPLY, ir_convert(f->b, ir_type(IR_I64), count), size);
    return ir_binary(f->b, IR_ADD, offset, bytes);
}

static Pointer moved(Flattener *f, Pointer pointer, const IrExpr *index, int64_t size) {
    return (Pointer){pointer.origin, add_bytes(f, pointer.offset, evaluate_number(f, index), size)};
}

IrExpr *as_number(Flattener *f, Value value) {
    if (!value.offset)
        return value.origin;
    return ir_binary(f->b, IR_ADD, value.origin, ir_convert(f->b, value.origin->type, value.offset));
}

Value as_type(Flattener *f, const IrType *type, IrExpr *number) {
    return (Value){ir_convert(f->b, term_type(type), number), type->kind == IR_POINTER ? ir_i64(f->b, 0) : NULL};
}

Value hold_value(Flattener *f, Value value) {
    return (Value){hold(f, value.origin), value.offset ? hold(f, value.offset) : NULL};
}

static IrExpr *choose_term(Flattener *f, IrExpr *test, IrExpr *if_true, IrExpr *if_false) {
    return is_same_term(if_true, if_false) ? if_true : ir_select(f->b, test, if_true, if_false);
}

Value choose_value(Flattener *f, IrExpr *test, Value if_true, Value if_false) {
    return (Value){choose_term(f, test, if_true.origin, if_false.origin),
                   choose_term(f, test, if_true.offset, if_false.offset)};
}

Pointer evaluate_place(Flattener *f, const IrExpr *place) {
    switch (place->kind) {
    case IR_VARIABLE:
        return address_of_private(f, place->variable);
    case IR_FIELD:
        return moved(f, evaluate_place(f, place->operands[0]), ir_i64(f->b, place->field->offset), 1);
    case IR_ELEMENT:
        return moved(f, evaluate_place(f, place->operands[0]), place->operands[1], place->type->size);
    case IR_SELECT: /* Of records. */
        return choose_value(f, hold(f, evaluate_number(f, place->operands[0])), evaluate_place(f, place->operands[1]),
                            evaluate_place(f, place->operands[2]));
    default:
        return evaluate(f, place->operands[0]);
    }
}

static Value evaluate_conversion(Flattener *f, const IrExpr *conversion) {
    Value value = evaluate(f, conversion->operands[0]);
    if (value.offset && conversion->type->kind == IR_POINTER)
        return value;
    return as_type(f, conversion->type, as_number(f, value));
}

static Value evaluate_choice(Flattener *f, const IrExpr *choice) {
    IrExpr *test = evaluate_number(f, choice->operands[0]);
    if (test->kind == IR_CONSTANT)
        return evaluate(f, ir_select(f->b, test, choice->operands[1], choice->operands[2]));
    Value if_true = evaluate(f, choice->operands[1]), if_false = evaluate(f, choice->operands[2]);
    if (if_true.offset) {
        test = hold(f, test);
        if_true = hold_value(f, if_true);
        if_false = hold_value(f, if_false);
    }
    return choose_value(f, test, if_true, if_false);
}

static IrExpr *evaluate_function(Flattener *f, const IrExpr *call) {
    IrExpr *operands[IR_MAX_OPERANDS] = {0};
    for (int i = 0; i < call->operand_count; i++)
        operands[i] = evaluate_number(f, call->operands[i]);
    if (!mn_has_math(call->name))
        refuse(f, "the machine has no instruction sequence for '%s'; compute it on the host", call->name);
    return ir_function(f->b, call->kind, call->name, term_type(call->type), operands);
}

static bool is_private_address(Value value) {
    return value.offset && leaf_of(value.origin) && leaf_of(value.origin)->object;
}

static bool is_null(Value value) {
    return value.offset && ir_is_constant(value.origin, 0);
}

static IrExpr *evaluate_binary(Flattener *f, const IrExpr *expression) {
    IrBuilder b = f->b;
    Value left = evaluate(f, expression->operands[0]), right = evaluate(f, expression->operands[1]);
    if (left.offset && is_same_term(left.origin, right.origin)) {
        left = (Value){left.offset, NULL};
        right = (Value){right.offset, NULL};
    } else if (is_private_address(left) && is_null(right)) {
        left = (Value){ir_number(b, left.origin->type, 1), NULL};
    }
    IrExpr *x = as_number(f, left), *y = as_number(f, right);
    if (expression->kind != IR_DISTANCE)
        return ir_binary(b, expression->kind, x, y);
    IrExpr *bytes = ir_convert(b, expression->type, ir_binary(b, IR_SUBTRACT, x, y));
    return ir_binary_number(b, IR_DIVIDE, bytes, expression->operands[0]->type->base->size);
}

static IrExpr *evaluate_operator(Flattener *f, const IrExpr *expression) {
    switch (expression->kind) {
    case IR_CONSTANT:
        return ir_is_float(expression->type) ? ir_real(f->b, term_type(expression->type), expression->real)
                                             : ir_integer(f->b, term_type(expression->type), expression->integer);
    case IR_MATH:
    case IR_BUILTIN:
        return evaluate_function(f, expression);
    case IR_NEGATE:
    case IR_COMPLEMENT:
    case IR_NOT:
        return ir_unary(f->b, expression->kind, evaluate_number(f, expression->operands[0]));
    default:
        return evaluate_binary(f, expression);
    }
}

Value evaluate(Flattener *f, const IrExpr *expression) {
    if (ir_is_place(expression))
        return load_from(f, evaluate_place(f, expression), expression);
    switch (expression->kind) {
    case IR_ADDRESS:
        return evaluate_place(f, expression->operands[0]);
    case IR_OFFSET:
        return moved(f, evaluate(f, expression->operands[0]), expression->operands[1], expression->type->base->size);
    case IR_CONVERT:
        return evaluate_conversion(f, expression);
    case IR_SELECT:
        return evaluate_choice(f, expression);
    default:
        return as_type(f, expression->type, evaluate_operator(f, expression));
    }
}

IrExpr *evaluate_number(Flattener *f, const IrExpr *expression) {
    return as_number(f, evaluate(f, expression));
}
