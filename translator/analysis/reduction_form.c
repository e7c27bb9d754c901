#include "translator/analysis/reduction_form.h"

#include <string.h>

typedef struct Candidate {
    const IrExpr *place;
    int operation;
    bool is_refuted;
    const IrStmt *explained; /* The assignment inside an `if (x > v) v = x`. */
} Candidate;

static bool mentions(const IrExpr *value, const IrExpr *place) {
    for (int i = 0; i < value->operand_count; i++)
        if (mentions(value->operands[i], place))
            return true;
    return ir_same_expression(value, place);
}

/* Looks through the conversions that keep the kind of arithmetic, and all the bits that the place holds. */
static const IrExpr *unconverted(const IrExpr *value, const IrExpr *place) {
    while (value->kind == IR_CONVERT && value->type->size >= place->type->size &&
           ir_is_float(value->type) == ir_is_float(value->operands[0]->type))
        value = value->operands[0];
    return value;
}

/* Looks through those that keep the value, or for reals the order. */
static const IrExpr *unwidened(const IrExpr *value) {
    for (; value->kind == IR_CONVERT; value = value->operands[0]) {
        const IrType *to = value->type, *from = value->operands[0]->type;
        bool keeps_integer = ir_is_integer(to) && ir_is_integer(from) && to->size > from->size &&
                             (ir_is_unsigned(from) || !ir_is_unsigned(to));
        if (!keeps_integer && !(ir_is_float(to) && ir_is_float(from)))
            break;
    }
    return value;
}

static const IrExpr *as_truth(const IrExpr *value) {
    for (;;) {
        bool is_narrowed_truth = value->kind == IR_CONVERT && value->operands[0]->kind >= IR_EQUAL;
        bool is_test = value->kind == IR_NOT_EQUAL && ir_is_constant(value->operands[1], 0);
        if (!is_narrowed_truth && !is_test)
            return value;
        value = is_test ? unwidened(value->operands[0]) : value->operands[0];
    }
}

static int operation_of(const IrExpr *value) {
    switch (value->kind) {
    case IR_ADD:
    case IR_SUBTRACT:
        return REDUCTION_ADD;
    case IR_MULTIPLY:
        return REDUCTION_MULTIPLY;
    case IR_BIT_AND:
        return REDUCTION_BIT_AND;
    case IR_BIT_OR:
        return REDUCTION_BIT_OR;
    case IR_BIT_XOR:
        return REDUCTION_BIT_XOR;
    case IR_AND:
        return REDUCTION_AND;
    case IR_OR:
        return REDUCTION_OR;
    case IR_MATH:
        return strcmp(value->name, "fmax") == 0   ? REDUCTION_MAX
               : strcmp(value->name, "fmin") == 0 ? REDUCTION_MIN
                                                  : NO_OPERATION;
    default:
        return NO_OPERATION;
    }
}

static const IrExpr *operand_of(const IrExpr *value, const IrExpr *place, int operation) {
    if (operation == REDUCTION_AND || operation == REDUCTION_OR)
        return as_truth(value);
    return operation == REDUCTION_MAX || operation == REDUCTION_MIN ? unwidened(value) : unconverted(value, place);
}

/* The operation, if the result is `other` whenever the comparison of it with `own` comes out as `outcome`. */
static int extreme_of(const IrExpr *comparison, bool outcome, const IrExpr *own, const IrExpr *other) {
    if (comparison->kind < IR_LESS || comparison->kind > IR_GREATER_EQUAL)
        return NO_OPERATION;
    bool is_left = ir_same_expression(unwidened(comparison->operands[0]), unwidened(own));
    if (!ir_same_expression(unwidened(comparison->operands[!is_left]), unwidened(own)) ||
        !ir_same_expression(unwidened(comparison->operands[is_left]), unwidened(other)))
        return NO_OPERATION;
    bool is_less = comparison->kind <= IR_LESS_EQUAL;
    return (is_less == is_left) == outcome ? REDUCTION_MAX : REDUCTION_MIN;
}

static int operation_at_top(const IrExpr *value, const IrExpr *place) {
    if (value->kind != IR_SELECT)
        return operation_of(value);
    bool keeps_if_true = mentions(value->operands[1], place);
    return extreme_of(value->operands[0], !keeps_if_true, value->operands[keeps_if_true ? 1 : 2],
                      value->operands[keeps_if_true ? 2 : 1]);
}

/* Whether the value is the place, combined by one operator with any number of other terms. */
static bool is_chain(const IrExpr *value, const IrExpr *place, int operation) {
    value = operand_of(value, place, operation);
    if (operation_at_top(value, place) != operation)
        return ir_same_expression(value, place);
    int skipped = value->kind == IR_SELECT;
    const IrExpr *left = value->operands[skipped], *right = value->operands[skipped + 1];
    if (!mentions(right, place))
        return is_chain(left, place, operation);
    return value->kind != IR_SUBTRACT && !mentions(left, place) && is_chain(right, place, operation);
}

static bool fits_in(const IrExpr *value, const IrType *type) {
    value = unwidened(value);
    if (value->kind == IR_SELECT)
        return fits_in(value->operands[1], type) && fits_in(value->operands[2], type);
    return ir_is_float(type) || ir_same_type(value->type, type) ||
           (ir_is_integer(value->type) && value->type->size < type->size &&
            (ir_is_unsigned(value->type) || !ir_is_unsigned(type)));
}

/* What is stored in the place, before its conversion, if that keeps the order of values. */
static const IrExpr *as_stored(const IrExpr *value, const IrExpr *place) {
    return value->kind == IR_CONVERT && fits_in(value->operands[0], place->type) && ir_is_integer(value->type)
               ? value->operands[0]
               : value;
}

int reduction_in_value(const IrExpr *value, const IrExpr *place) {
    for (int operation = 0; operation < NO_OPERATION; operation++) {
        bool is_extreme = operation == REDUCTION_MAX || operation == REDUCTION_MIN;
        const IrExpr *whole = is_extreme ? as_stored(value, place) : value;
        if (operation_at_top(operand_of(whole, place, operation), place) == operation &&
            is_chain(whole, place, operation))
            return operation;
    }
    /* `flag |= test` on a bool. */
    const IrExpr *bits = as_truth(value);
    bool is_flag = place->type->kind == IR_BOOL && bits->kind == IR_BIT_OR && is_chain(bits, place, REDUCTION_BIT_OR);
    return is_flag ? REDUCTION_OR : NO_OPERATION;
}

static bool assigns(const IrStmt *statement, const IrExpr *place) {
    return statement->kind == IR_ASSIGN && ir_same_expression(statement->target, place);
}

static void agree(Candidate *candidate, int operation) {
    candidate->is_refuted |=
        operation == NO_OPERATION || (candidate->operation != NO_OPERATION && candidate->operation != operation);
    candidate->operation = operation;
}

static void refute_if_mentioned(IrExpr **slot, IrAccess access, void *state) {
    Candidate *candidate = state;
    bool is_inner_reduction = access == ACCESS_UPDATE && ir_same_expression(*slot, candidate->place);
    candidate->is_refuted |= !is_inner_reduction && mentions(*slot, candidate->place);
}

static void examine(IrStmt *statement, void *state) {
    Candidate *candidate = state;
    const IrExpr *place = candidate->place;
    if (statement == candidate->explained)
        return;
    if (assigns(statement, place)) {
        agree(candidate, reduction_in_value(statement->value, place));
    } else if (statement->kind == IR_IF && !statement->other && statement->body->statements.count == 1 &&
               assigns(statement->body->statements.items[0], place) && mentions(statement->value, place)) {
        candidate->explained = statement->body->statements.items[0];
        const IrExpr *other = as_stored(candidate->explained->value, place);
        agree(candidate, mentions(other, place) ? NO_OPERATION : extreme_of(statement->value, true, place, other));
    } else {
        candidate->is_refuted |= statement->kind == IR_ATOMIC && mentions(statement->target, place);
        ir_visit_operands(statement, refute_if_mentioned, candidate);
    }
    if (statement->kind == IR_LOOP)
        LIST_FOR (reduction, statement->loop->reductions)
            if (ir_same_expression(reduction->target, place))
                agree(candidate, (int)reduction->operation);
}

int reduction_in_block(const IrBlock *block, const IrExpr *place) {
    if (!ir_is_integer(place->type) && !ir_is_float(place->type))
        return NO_OPERATION;
    Candidate candidate = {.place = place, .operation = NO_OPERATION};
    ir_walk(block, examine, &candidate);
    return candidate.is_refuted ? NO_OPERATION : candidate.operation;
}
