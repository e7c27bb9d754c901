/* Finds the variables that a parallel loop only accumulates into although no clause says so. Running such a loop as it
 * stands would be a race.
 *     loop { s += a[i]; }   =>   loop reduction(+:s) { s += a[i]; } */
#include "translator/analysis/reduction_form.h"
#include "translator/analysis/usage.h"
#include "translator/kernel/passes.h"

void infer_reductions(Translation *translation, IrFunction *kernel, IrStmt *loop) {
    IrBuilder body = ir_within(builder_for_body(translation, kernel), loop->body);
    Usage usage = usage_of_statement(translation->arena, loop), inside = usage_of_block(translation->arena, loop->body);
    LIST_FOR (variable, inside.variables) {
        bool is_number = ir_is_integer(variable->type) || ir_is_float(variable->type);
        if (uses_of(&inside, variable) != (USE_READ | USE_WRITE) || (uses_of(&usage, variable) & USE_DECLARE) ||
            !is_number || variable->length)
            continue;
        int found = reduction_in_block(loop->body, ir_variable(body, variable));
        if (found == NO_OPERATION)
            continue;
        IrVar *accumulator = ir_new_variable(body, variable->name, variable->type, SOURCE_ASSIGNED);
        ir_rename_in_block(body, variable, accumulator);
        ReductionOperator operation = (ReductionOperator)found;
        ir_add_reduction(body, &loop->loop->reductions,
                         (IrReduction){operation, accumulator, ir_variable(body, variable)});
        report_info(translation, loop->loc, "implicit reduction(%s:%s)", reduction_name(operation), variable->name);
    }
}
