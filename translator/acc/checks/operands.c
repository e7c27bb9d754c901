/* The types and values of the operands that are not variable references. */
#include "translator/acc/checks/checks.h"

typedef enum Demand { DEMAND_NOTHING, DEMAND_SCALAR, DEMAND_INTEGER, DEMAND_POSITIVE, DEMAND_CONSTANT } Demand;

static Demand demand_of(ClauseKind kind) {
    switch (kind) {
    case CLAUSE_IF:
    case CLAUSE_SELF:
        return DEMAND_SCALAR;
    case CLAUSE_ASYNC:
    case CLAUSE_WAIT:
    case CLAUSE_DEVICE_NUM:
    case CLAUSE_DEFAULT_ASYNC:
        return DEMAND_INTEGER;
    case CLAUSE_NUM_GANGS:
    case CLAUSE_NUM_WORKERS:
    case CLAUSE_VECTOR_LENGTH:
    case CLAUSE_GANG:
    case CLAUSE_WORKER:
    case CLAUSE_VECTOR:
    case CLAUSE_TILE:
        return DEMAND_POSITIVE;
    case CLAUSE_COLLAPSE:
        return DEMAND_CONSTANT;
    default:
        return DEMAND_NOTHING;
    }
}

static void check_value(Diagnostics *diagnostics, const Clause *clause, const Operand *operand, Demand demand) {
    const char *name = clause_name(clause->kind);
    int64_t value;
    bool is_constant = node_constant_integer(operand->expression, &value);
    if (operand->role == OPERAND_DIM) {
        if (!is_constant || value < 1 || value > 3)
            diag_error(diagnostics, operand->loc, "the dimension of 'gang' must be the constant 1, 2 or 3");
    } else if (is_constant && value < 1 && demand >= DEMAND_POSITIVE) {
        diag_error(diagnostics, operand->loc, "the argument of '%s' must be positive, but it is %lld", name,
                   (long long)value);
    } else if (!is_constant && demand == DEMAND_CONSTANT) {
        diag_error(diagnostics, operand->loc, "the argument of '%s' must be a constant", name);
    } else if (!is_constant && clause->kind == CLAUSE_TILE) {
        diag_warning(diagnostics, operand->loc, "this tile size is not a constant, so it is taken as '*'");
    }
}

static void check_operand(const Unit *unit, const Clause *clause, const Operand *operand) {
    const Node *expression = operand->expression;
    Demand demand = demand_of(clause->kind);
    if (!expression || demand == DEMAND_NOTHING)
        return;
    const Type *type = type_decayed(unit->arena, expression->type);
    if (demand == DEMAND_SCALAR ? type_is_scalar(type) : type_is_integer(type))
        check_value(unit->diagnostics, clause, operand, demand);
    else
        diag_error(unit->diagnostics, operand->loc, "the argument of '%s' must be %s, but its type is '%s'",
                   clause_name(clause->kind), demand == DEMAND_SCALAR ? "a scalar" : "an integer",
                   type_describe(unit->arena, expression->type));
}

void check_operands(const AccUnit *acc, const Construct *construct) {
    LIST_FOR (clause, construct->directive->clauses) {
        LIST_FOR (operand, clause->operands)
            check_operand(acc->unit, clause, operand);
        if (is_in_kernels(construct) && clause_operand(clause, OPERAND_DIM))
            diag_error(acc->unit->diagnostics, clause->loc, "'gang' cannot have a dimension in a 'kernels' construct");
    }
}
