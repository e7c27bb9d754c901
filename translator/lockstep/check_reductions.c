/* The lanes' results are combined one number at a time, and an array's numbers must lie side by side. A loop with any
 * other reduction runs in order. */
#include "translator/lockstep/passes.h"

static const char *obstacle_in(const IrType *type, ReductionOperator operation, const IrType **number) {
    if (type->is_complex && operation != REDUCTION_ADD)
        return "complex numbers can only be added across lanes";
    if (type->kind == IR_ARRAY)
        return obstacle_in(type->base, operation, number);
    LIST_FOR (field, type->fields) {
        const char *obstacle = obstacle_in(field->type, operation, number);
        if (obstacle)
            return obstacle;
    }
    if (type->kind == IR_RECORD)
        return NULL;
    if (*number && !ir_same_type(*number, type))
        return "only numbers of one type can be reduced together across lanes";
    *number = type;
    return NULL;
}

static void check_nest(Translation *translation, IrRegion *region, IrStmt *nest) {
    (void)region;
    LIST_FOR (reduction, nest->loop->reductions) {
        const char *obstacle = obstacle_in(reduction->accumulator->type, reduction->operation, &(const IrType *){0});
        if (obstacle) {
            report_info(translation, nest->loc, "loop runs in order because of '%s': %s", reduction->accumulator->name,
                        obstacle);
            take_back_independence(translation, nest, false);
            return;
        }
    }
}

void check_reductions(Translation *translation) {
    visit_nests(translation, check_nest);
}
