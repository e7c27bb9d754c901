/* Finds the variables that a parallel loop only accumulates into although no clause says so. Running such a loop as it
 * stands would be a race.
 *     loop { s += a[i]; }   =>   loop reduction(+:s) { s += a[i]; } */
#include "translator/analysis/usage.h"
#include "translator/kernel/passes.h"

#include <string.h>

enum { NO_OPERATION = REDUCTION_OPERATOR_COUNT };

typedef struct Candidate {
    const IrVar *variable;
    int operation;
    bool is_refuted;
    const IrStmt *explained; /* The assignment inside an `if (x > v) v = x`. */
} Candidate;

/* Looks through the conversions that leave the kind of arithmetic alone. */
static const IrExpr *without_widening(const IrExpr *value) {
    while (value->kind == IR_CONVERT && ir_is_float(value->type) == ir_is_float(value->operands[0]->type))
        value = value->operands[0];
    if (value->kind == IR_NOT_EQUAL && ir_is_constant(value->operands[1], 0))
        return value->operands[0]->kind == IR_VARIABLE ? value : without_widening(value->operands[0]);
    return value;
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

/* Whether the value is the variable, combined by one operator with any number of other terms. */
static bool is_chain(const IrExpr *value, const IrVar *variable, int operation) {
    value = without_widening(value);
    if (value->kind == IR_NOT_EQUAL && (operation == REDUCTION_AND || operation == REDUCTION_OR))
        return ir_is_constant(value->operands[1], 0) && ir_is_variable(value->operands[0], variable);
    if (operation_of(value) != operation)
        return ir_is_variable(value, variable);
    const IrExpr *left = value->operands[0], *right = value->operands[1];
    if (!mentions_variable(right, variable))
        return is_chain(left, variable, operation);
    return value->kind != IR_SUBTRACT && !mentions_variable(left, variable) && is_chain(right, variable, operation);
}

/* The operation, if the variable takes `other` whenever the comparison of the two comes out as `outcome`. */
static int extreme_of(const IrExpr *comparison, bool outcome, const IrExpr *other, const IrVar *variable) {
    if (comparison->kind < IR_LESS || comparison->kind > IR_GREATER_EQUAL || mentions_variable(other, variable))
        return NO_OPERATION;
    bool is_left = ir_is_variable(without_widening(comparison->operands[0]), variable);
    if (!ir_is_variable(without_widening(comparison->operands[!is_left]), variable) ||
        !ir_same_expression(without_widening(comparison->operands[is_left]), without_widening(other)))
        return NO_OPERATION;
    bool is_less = comparison->kind <= IR_LESS_EQUAL;
    return (is_less == is_left) == outcome ? REDUCTION_MAX : REDUCTION_MIN;
}

static int operation_of_assignment(const IrStmt *assignment, const IrVar *variable) {
    const IrExpr *value = without_widening(assignment->value);
    if (value->kind == IR_SELECT) {
        bool keeps_if_true = ir_is_variable(without_widening(value->operands[1]), variable);
        if (!ir_is_variable(without_widening(value->operands[keeps_if_true ? 1 : 2]), variable))
            return NO_OPERATION;
        return extreme_of(value->operands[0], !keeps_if_true, value->operands[keeps_if_true ? 2 : 1], variable);
    }
    int operation = operation_of(value);
    return operation != NO_OPERATION && is_chain(value, variable, operation) ? operation : NO_OPERATION;
}

static bool assigns(const IrStmt *statement, const IrVar *variable) {
    return statement->kind == IR_ASSIGN && ir_is_variable(statement->target, variable);
}

static void agree(Candidate *candidate, int operation) {
    candidate->is_refuted |=
        operation == NO_OPERATION || (candidate->operation != NO_OPERATION && candidate->operation != operation);
    candidate->operation = operation;
}

static void refute_if_mentioned(IrExpr **slot, IrAccess access, void *state) {
    Candidate *candidate = state;
    bool is_inner_reduction = access == ACCESS_UPDATE && ir_is_variable(*slot, candidate->variable);
    candidate->is_refuted |= !is_inner_reduction && mentions_variable(*slot, candidate->variable);
}

static void examine(IrStmt *statement, void *state) {
    Candidate *candidate = state;
    const IrVar *variable = candidate->variable;
    if (statement == candidate->explained)
        return;
    if (assigns(statement, variable)) {
        agree(candidate, operation_of_assignment(statement, variable));
    } else if (statement->kind == IR_IF && !statement->other && statement->body->statements.count == 1 &&
               assigns(statement->body->statements.items[0], variable) &&
               mentions_variable(statement->value, variable)) {
        candidate->explained = statement->body->statements.items[0];
        agree(candidate, extreme_of(statement->value, true, candidate->explained->value, variable));
    } else {
        ir_visit_operands(statement, refute_if_mentioned, candidate);
    }
    if (statement->kind == IR_LOOP)
        LIST_FOR (reduction, statement->loop->reductions)
            if (ir_is_variable(reduction->target, variable))
                agree(candidate, (int)reduction->operation);
}

void infer_reductions(Translation *translation, IrFunction *kernel, IrStmt *loop) {
    IrBuilder body = ir_within(builder_for_body(translation, kernel), loop->body);
    Usage usage = usage_of_statement(translation->arena, loop), inside = usage_of_block(translation->arena, loop->body);
    LIST_FOR (variable, inside.variables) {
        bool is_number = ir_is_integer(variable->type) || ir_is_float(variable->type);
        if (uses_of(&inside, variable) != (USE_READ | USE_WRITE) || (uses_of(&usage, variable) & USE_DECLARE) ||
            !is_number || variable->length)
            continue;
        Candidate candidate = {.variable = variable, .operation = NO_OPERATION};
        ir_walk(loop->body, examine, &candidate);
        if (candidate.is_refuted || candidate.operation == NO_OPERATION)
            continue;
        IrVar *accumulator = ir_new_variable(body, variable->name, variable->type, SOURCE_ASSIGNED);
        ir_rename_in_block(body, variable, accumulator);
        ReductionOperator operation = (ReductionOperator)candidate.operation;
        ir_add_reduction(body, &loop->loop->reductions,
                         (IrReduction){operation, accumulator, ir_variable(body, variable)});
        report_info(translation, loop->loc, "implicit reduction(%s:%s)", reduction_name(operation), variable->name);
    }
}
