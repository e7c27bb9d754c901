/* A small array that a loop only accumulates into, at places that depend on data, can be reduced as a whole.
 *     for (i) bins[kind[i]] += 1;     =>     loop (i) reduction(+:bins) bins[kind[i]] += 1; */
#include "translator/analysis/reduction_form.h"
#include "translator/optimize/parallel/parallelising.h"

enum { LARGEST_HISTOGRAM = 2048 }; /* Bytes, of which every thread gets a copy. */

/* Loop indices alone are better left to the search for another parallel loop. */
static bool depends_on_data(const Effects *loop, const Access *access) {
    Usage subscript = usage_of_expression(loop->usage.arena, access->place->operands[1]);
    LIST_FOR (variable, subscript.variables)
        if ((uses_of(&loop->usage, variable) & USE_WRITE) && !scope_of_index(access->scope, variable))
            return true;
    return subscript.reads_memory && !is_unchanged_by(loop, access->place->operands[1]);
}

static bool is_in_parallel_loop(const Version *version, const IrStmt *loop) {
    IrStmtList parallel = ir_find_all(version->translation->arena, version->region->body, IR_LOOP);
    LIST_FOR (outer, parallel) {
        IrStmtList inside = ir_find_all(version->translation->arena, outer->body, IR_FOR);
        LIST_FOR (inner, inside)
            if (inner == loop)
                return true;
    }
    return false;
}

static int operation_of(const Access *access, const IrExpr *array) {
    const IrStmt *statement = access->statement;
    bool is_update = access->place->kind == IR_ELEMENT && ir_same_expression(access->place->operands[0], array) &&
                     statement->kind == IR_ASSIGN && ir_same_expression(statement->target, access->place);
    return is_update ? reduction_in_value(statement->value, access->place) : NO_OPERATION;
}

bool find_histogram(const Version *version, const Stretch *loop, const Group *group, Reduced *found) {
    const IrExpr *element = group->accesses.items[0]->place;
    IrExpr *array = element->kind == IR_ELEMENT ? element->operands[0] : NULL;
    if (!array || !(ir_is_integer(element->type) || ir_is_float(element->type)) || array->type->size <= 0 ||
        array->type->size > LARGEST_HISTOGRAM || !version->region->may_split ||
        !is_unchanged_by(&loop->effects, ir_address(loop->b, array)))
        return false;
    int operation = operation_of(group->accesses.items[0], array);
    bool is_irregular = false;
    LIST_FOR (access, group->accesses) {
        if (operation == NO_OPERATION || operation_of(access, array) != operation)
            return false;
        is_irregular |= depends_on_data(&loop->effects, access);
    }
    *found = (Reduced){array, (ReductionOperator)operation, TOUCH_IF_CHANGED, false};
    return is_irregular && !is_in_parallel_loop(version, loop->effects.statement);
}
