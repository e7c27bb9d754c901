/* A running maximum starts from minus infinity, and fmax never makes a NaN of it. So a comparison gives the same value.
 * A processor has one instruction for that, and needs several in a row for fmax.
 *     loop reduction(max:m) { m = fmax(m, x); }   =>   loop reduction(max:m) { m = x > m ? x : m; } */
#include "translator/analysis/usage.h"
#include "translator/optimize/processors/passes.h"

#include <string.h>

/* The operand of the fmax or fmin that is not the accumulator, or NULL if the statement is not of that form. */
static IrExpr *candidate_of(const IrStmt *statement, const IrReduction *reduction) {
    const IrExpr *call = statement->kind == IR_ASSIGN ? ir_unconverted(statement->value) : NULL;
    if (!call || call->kind != IR_MATH ||
        strcmp(call->name, reduction->operation == REDUCTION_MAX ? "fmax" : "fmin") != 0)
        return NULL;
    for (int i = 0; i < 2; i++)
        if (ir_is_variable(ir_unconverted(call->operands[i]), reduction->accumulator))
            return call->operands[1 - i];
    return NULL;
}

typedef struct Survey {
    const IrReduction *reduction;
    int stores, updates;
} Survey;

static void count_store(IrExpr **slot, IrAccess access, void *state) {
    Survey *survey = state;
    survey->stores += access != ACCESS_READ && ir_place_variable(*slot) == survey->reduction->accumulator;
}

static bool is_update(const IrStmt *statement, const IrReduction *reduction) {
    return candidate_of(statement, reduction) && ir_is_variable(statement->target, reduction->accumulator);
}

static void survey_statement(IrStmt *statement, void *state) {
    Survey *survey = state;
    ir_visit_operands(statement, count_store, state);
    survey->updates += is_update(statement, survey->reduction);
}

static IrExpr *with_core(IrBuilder b, IrExpr *converted, IrExpr *core) {
    return converted->kind == IR_CONVERT ? ir_convert(b, converted->type, with_core(b, converted->operands[0], core))
                                         : core;
}

static void compare_in_assignment(IrBuilder b, IrStmt *statement, void *state) {
    const IrReduction *reduction = state;
    if (is_update(statement, reduction)) {
        const IrExpr *call = ir_unconverted(statement->value);
        IrExpr *candidate = candidate_of(statement, reduction), *best = call->operands[call->operands[0] == candidate];
        candidate = ir_temporary(b, "candidate", candidate);
        IrExpr *is_better = ir_binary(b, reduction->operation == REDUCTION_MAX ? IR_GREATER : IR_LESS, candidate, best);
        statement->value = with_core(b, statement->value, ir_select(b, is_better, candidate, best));
    }
    ir_append(b, statement);
}

static void compare_in_loop(Translation *translation, IrStmt *loop, IrReduction *reduction) {
    const IrVar *accumulator = reduction->accumulator;
    bool is_extreme = reduction->operation == REDUCTION_MAX || reduction->operation == REDUCTION_MIN;
    if (!is_extreme || !ir_is_float(accumulator->type) || accumulator->length)
        return;
    Survey survey = {reduction, 0, 0};
    ir_walk(loop->body, survey_statement, &survey);
    Usage usage = usage_of_block(translation->arena, loop->body);
    if (!survey.updates || survey.stores != survey.updates || (uses_of(&usage, accumulator) & USE_ADDRESS))
        return;
    ir_rewrite(builder_for(translation, loop->body, loop->loc), IR_ASSIGN, compare_in_assignment, reduction);
    report_info(translation, loop->loc, "the extreme '%s' is found by comparisons", accumulator->name);
}

void compare_extremes(Translation *translation, IrFunction *kernel) {
    if (translation->target->max_threads > 1 || kernel->kernel->is_helper)
        return;
    IrStmtList loops = ir_find_all(translation->arena, kernel->body, IR_LOOP);
    LIST_FOR (loop, loops)
        LIST_FOR (reduction, loop->loop->reductions)
            compare_in_loop(translation, loop, reduction);
}
