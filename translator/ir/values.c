#include "translator/ir/values.h"

#include <assert.h>
#include <math.h>

IrExpr *ir_real_part(IrBuilder b, IrExpr *value) {
    return value->type->is_complex ? ir_field(b, value, value->type->fields.items[0]) : value;
}

IrExpr *ir_imaginary_part(IrBuilder b, IrExpr *value) {
    return value->type->is_complex ? ir_field(b, value, value->type->fields.items[1]) : ir_number(b, value->type, 0);
}

IrExpr *ir_make_complex(IrBuilder b, IrExpr *real, IrExpr *imaginary) {
    IrExpr *result = ir_local(b, "complex", ir_complex_type(b.module->arena, real->type));
    ir_assign(b, ir_real_part(b, result), real);
    ir_assign(b, ir_imaginary_part(b, result), imaginary);
    return result;
}

static IrExpr *multiply(IrBuilder b, IrExpr *left, IrExpr *right) {
    return ir_binary(b, IR_MULTIPLY, left, right);
}

/* Smith's method: scaling by the larger part of the divisor keeps its square from overflowing. */
static IrExpr *divide_by_complex(IrBuilder b, IrExpr *left, IrExpr *right) {
    IrExpr *x = ir_real_part(b, left), *y = ir_imaginary_part(b, left);
    IrExpr *c = ir_real_part(b, right), *d = ir_imaginary_part(b, right);
    IrExpr *is_wide = ir_binary(b, IR_GREATER_EQUAL, ir_math(b, "fabs", c, NULL), ir_math(b, "fabs", d, NULL));
    is_wide = ir_temporary(b, "is_wide", is_wide);
    IrExpr *one = ir_number(b, c->type, 1);
    IrExpr *p = ir_temporary(b, "p", ir_select(b, is_wide, one, ir_binary(b, IR_DIVIDE, c, d)));
    IrExpr *q = ir_temporary(b, "q", ir_select(b, is_wide, ir_binary(b, IR_DIVIDE, d, c), one));
    IrExpr *scale = ir_temporary(b, "scale", ir_binary(b, IR_ADD, multiply(b, c, p), multiply(b, d, q)));
    IrExpr *real = ir_binary(b, IR_ADD, multiply(b, x, p), multiply(b, y, q));
    IrExpr *imaginary = ir_binary(b, IR_SUBTRACT, multiply(b, y, p), multiply(b, x, q));
    return ir_make_complex(b, ir_binary(b, IR_DIVIDE, real, scale), ir_binary(b, IR_DIVIDE, imaginary, scale));
}

IrExpr *ir_complex_arithmetic(IrBuilder b, IrExprKind kind, IrExpr *left, IrExpr *right) {
    IrExpr *x = ir_real_part(b, left), *y = ir_imaginary_part(b, left);
    IrExpr *c = ir_real_part(b, right), *d = ir_imaginary_part(b, right);
    bool is_sum = kind == IR_ADD || kind == IR_SUBTRACT;
    if (!right->type->is_complex)
        return ir_make_complex(b, ir_binary(b, kind, x, c), is_sum ? y : ir_binary(b, kind, y, c));
    if (kind == IR_DIVIDE)
        return divide_by_complex(b, left, right);
    if (!left->type->is_complex) {
        IrExpr *imaginary = kind == IR_ADD ? d : is_sum ? ir_unary(b, IR_NEGATE, d) : multiply(b, x, d);
        return ir_make_complex(b, ir_binary(b, kind, x, c), imaginary);
    }
    if (is_sum)
        return ir_make_complex(b, ir_binary(b, kind, x, c), ir_binary(b, kind, y, d));
    return ir_make_complex(b, ir_binary(b, IR_SUBTRACT, multiply(b, x, c), multiply(b, y, d)),
                           ir_binary(b, IR_ADD, multiply(b, x, d), multiply(b, y, c)));
}

static IrExpr *promote(IrBuilder b, IrExpr *value) {
    return value->type->size < 4 ? ir_convert(b, ir_type(IR_I32), value) : value;
}

IrExpr *ir_truth(IrBuilder b, IrExpr *value) {
    if (value->type->is_complex)
        return ir_binary(b, IR_OR, ir_truth(b, ir_real_part(b, value)), ir_truth(b, ir_imaginary_part(b, value)));
    if (value->kind >= IR_EQUAL || value->kind == IR_NOT)
        return value;
    return ir_binary_number(b, IR_NOT_EQUAL, promote(b, value), 0);
}

IrExpr *ir_index_value(IrBuilder b, const IrDimension *dimension, IrExpr *position) {
    IrExpr *first = dimension->first, *distance = ir_binary(b, IR_MULTIPLY, position, dimension->step);
    if (first->type->kind == IR_POINTER)
        return ir_offset(b, first, distance);
    return ir_convert(b, first->type, ir_binary(b, IR_ADD, ir_convert(b, ir_type(IR_I64), first), distance));
}

void ir_clear(IrBuilder b, IrExpr *place) {
    if (place->type->kind == IR_ARRAY) {
        IrExpr *index;
        IrBuilder body = ir_open_range(b, ir_i64(b, place->type->length), &index);
        ir_clear(body, ir_element(b, place, index));
    } else if (place->type->kind == IR_RECORD) {
        LIST_FOR (field, place->type->fields)
            ir_clear(b, ir_field(b, place, field));
    } else {
        ir_assign(b, place, ir_number(b, place->type, 0));
    }
}

IrExpr *ir_neighbour(IrBuilder b, IrExpr *first, IrExpr *index) {
    return first && index ? ir_subscript(b, ir_address(b, first), index) : first;
}

/* Opens a loop over the elements, if there are any, and moves both places to the current one. */
static bool enter_elements(IrBuilder *b, IrExpr **place, IrExpr **other, IrExpr *length) {
    if (!length && (*place)->type->kind != IR_ARRAY)
        return false;
    IrExpr *index;
    *b = ir_open_range(*b, length ? length : ir_i64(*b, (*place)->type->length), &index);
    *place = length ? ir_neighbour(*b, *place, index) : ir_element(*b, *place, index);
    if (*other)
        *other = length ? ir_neighbour(*b, *other, index) : ir_element(*b, *other, index);
    return true;
}

void ir_for_each_leaf(IrBuilder b, IrExpr *place, IrExpr *other, IrExpr *length, IrLeafAction *action,
                      const void *state) {
    if (enter_elements(&b, &place, &other, length)) {
        ir_for_each_leaf(b, place, other, NULL, action, state);
    } else if (place->type->kind == IR_RECORD && !place->type->is_complex) {
        LIST_FOR (field, place->type->fields)
            if (!field->is_filler)
                ir_for_each_leaf(b, ir_field(b, place, field), other ? ir_field(b, other, field) : NULL, NULL, action,
                                 state);
    } else {
        action(b, place, other, state);
    }
}

void ir_copy(IrBuilder b, IrExpr *to, IrExpr *from, IrExpr *length) {
    if (enter_elements(&b, &to, &from, length))
        ir_copy(b, to, from, NULL);
    else
        ir_assign(b, to, from);
}

static IrExpr *extreme(IrBuilder b, const IrType *type, bool is_largest) {
    if (ir_is_float(type))
        return ir_real(b, type, is_largest ? INFINITY : -INFINITY);
    if (type->kind == IR_BOOL)
        return ir_integer(b, type, is_largest);
    uint64_t smallest = ir_is_unsigned(type) ? 0 : UINT64_C(1) << (8 * type->size - 1);
    return ir_integer(b, type, (int64_t)(is_largest ? ~smallest : smallest));
}

IrExpr *ir_identity(IrBuilder b, ReductionOperator operation, const IrType *type) {
    if (type->is_complex)
        return ir_make_complex(b, ir_identity(b, operation, type->base), ir_number(b, type->base, 0));
    switch (operation) {
    case REDUCTION_MULTIPLY:
    case REDUCTION_AND:
    case REDUCTION_EQUIVALENT:
        return ir_number(b, type, 1);
    case REDUCTION_MAX:
    case REDUCTION_MIN:
        return extreme(b, type, operation == REDUCTION_MIN);
    case REDUCTION_BIT_AND:
        return ir_number(b, type, type->kind == IR_BOOL ? 1 : -1);
    default:
        return ir_number(b, type, 0);
    }
}

static IrExpr *apply(IrBuilder b, ReductionOperator operation, IrExpr *left, IrExpr *right) {
    static const IrExprKind operators[] = {
        [REDUCTION_ADD] = IR_ADD,       [REDUCTION_MULTIPLY] = IR_MULTIPLY, [REDUCTION_BIT_AND] = IR_BIT_AND,
        [REDUCTION_BIT_OR] = IR_BIT_OR, [REDUCTION_BIT_XOR] = IR_BIT_XOR,   [REDUCTION_AND] = IR_AND,
        [REDUCTION_OR] = IR_OR,         [REDUCTION_EQUIVALENT] = IR_EQUAL};
    const IrType *type = left->type;
    if (operation >= REDUCTION_AND) {
        IrExpr *truth = ir_binary(b, operators[operation], ir_truth(b, left), ir_truth(b, right));
        return type->is_complex ? ir_make_complex(b, ir_convert(b, type->base, truth), ir_number(b, type->base, 0))
                                : truth;
    }
    if (type->is_complex)
        return ir_complex_arithmetic(b, operators[operation], left, right);
    if (operation == REDUCTION_MAX || operation == REDUCTION_MIN) {
        if (ir_is_float(type))
            return ir_math(b, operation == REDUCTION_MAX ? "fmax" : "fmin", left, right);
        return (operation == REDUCTION_MAX ? ir_max : ir_min)(b, promote(b, left), promote(b, right));
    }
    const IrType *wide = type->size < 4 ? ir_integer_type(4, ir_is_unsigned(type)) : type;
    return ir_binary(b, operators[operation], ir_convert(b, wide, left), ir_convert(b, wide, right));
}

void ir_accumulate(IrBuilder b, ReductionOperator operation, IrExpr *number, IrExpr *value) {
    ir_assign(b, number, apply(b, operation, number, value));
}

static void set_leaf_to_identity(IrBuilder b, IrExpr *leaf, IrExpr *unused, const void *operation) {
    (void)unused;
    ir_assign(b, leaf, ir_identity(b, *(const ReductionOperator *)operation, leaf->type));
}

void ir_set_to_identity(IrBuilder b, ReductionOperator operation, IrExpr *place, IrExpr *length) {
    ir_for_each_leaf(b, place, NULL, length, set_leaf_to_identity, &operation);
}

static void accumulate_leaf(IrBuilder b, IrExpr *leaf, IrExpr *other, const void *operation) {
    assert(other);
    ir_accumulate(b, *(const ReductionOperator *)operation, leaf, other);
}

void ir_accumulate_all(IrBuilder b, ReductionOperator operation, IrExpr *place, IrExpr *other, IrExpr *length) {
    ir_for_each_leaf(b, place, other, length, accumulate_leaf, &operation);
}

void ir_start_accumulator(IrBuilder b, const IrReduction *reduction) {
    IrVar *own = reduction->accumulator;
    own->is_accumulator = false;
    ir_declare(b, own);
    ir_set_to_identity(b, reduction->operation, ir_variable(b, own), own->length);
}
