#include "translator/analysis/launch_values.h"

#include "translator/ir/walk.h"

/* A chain of definitions can double in size with each link. */
enum { MAX_STEPS = 2000 };

typedef struct Evaluation {
    IrBuilder b;
    const IrFunction *kernel;
    bool is_exact;
    int steps;
} Evaluation;

typedef struct Definition {
    const IrVar *variable;
    IrExpr *value;
    int stores;
} Definition;

static bool takes_address(const IrExpr *expression, const IrVar *variable) {
    for (int i = 0; i < expression->operand_count; i++)
        if (takes_address(expression->operands[i], variable))
            return true;
    return expression->kind == IR_ADDRESS && ir_place_variable(expression->operands[0]) == variable;
}

static void count_store(IrExpr **slot, IrAccess access, void *state) {
    Definition *definition = state;
    definition->stores += takes_address(*slot, definition->variable) ||
                          (access != ACCESS_READ && ir_place_variable(*slot) == definition->variable);
}

static void find_definition(IrStmt *statement, void *state) {
    Definition *definition = state;
    ir_visit_operands(statement, count_store, state);
    if (statement->kind == IR_ASSIGN && ir_is_variable(statement->target, definition->variable))
        definition->value = statement->value;
}

/* The value of a variable that is stored to in one place only: every valid read of it sees that value. */
static IrExpr *only_value(const IrFunction *kernel, const IrVar *variable) {
    Definition definition = {.variable = variable};
    ir_walk(kernel->body, find_definition, &definition);
    return definition.stores == 1 ? definition.value : NULL;
}

static IrExpr *evaluate(Evaluation *evaluation, IrExpr *expression);

static IrExpr *evaluate_variable(Evaluation *evaluation, IrExpr *use) {
    const IrVar *variable = use->variable;
    if (variable->source == SOURCE_DEFINITION) {
        /* A thread's own numbers have no estimate. */
        if (!variable->estimate)
            return NULL;
        return evaluation->is_exact ? variable->definition : variable->estimate;
    }
    if (variable->source != SOURCE_ASSIGNED)
        return variable->owner == TEAM_DEVICE || variable->source != SOURCE_SCRATCH ? use : NULL;
    IrExpr *value = variable->owner == TEAM_DEVICE ? variable->home : only_value(evaluation->kernel, variable);
    return value ? evaluate(evaluation, value) : NULL;
}

static IrExpr *evaluate(Evaluation *evaluation, IrExpr *expression) {
    if (++evaluation->steps > MAX_STEPS || (expression->kind == IR_DEREFERENCE && !evaluation->is_exact))
        return NULL;
    if (expression->kind == IR_VARIABLE)
        return evaluate_variable(evaluation, expression);
    IrExpr *operands[IR_MAX_OPERANDS] = {0};
    for (int i = 0; i < expression->operand_count; i++)
        if (!(operands[i] = evaluate(evaluation, expression->operands[i])))
            return NULL;
    /* The kernel may divide only under a condition that the launcher does not test. */
    return ir_rebuild_with_safe_divisor(evaluation->b, expression, operands);
}

IrExpr *exact_launch_value(IrBuilder b, const IrFunction *kernel, IrExpr *expression) {
    return evaluate(&(Evaluation){b, kernel, true, 0}, expression);
}

IrExpr *estimated_launch_value(IrBuilder b, const IrFunction *kernel, IrExpr *expression) {
    return evaluate(&(Evaluation){b, kernel, false, 0}, expression);
}
