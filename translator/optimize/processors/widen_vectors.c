/* Gives a kernel with SIMD loops a version for each width of vector registers, so that one program runs on every
 * processor of its architecture, and fast on each. The widest registers help only where arithmetic is the limit, and
 * each version takes time to compile. */
#include "translator/analysis/usage.h"
#include "translator/optimize/processors/passes.h"

enum { OPERATIONS_PER_FUNCTION = 12, OPERATIONS_PER_ACCESS = 4 };

static int64_t surplus_of_arithmetic(const IrExpr *value) {
    if (ir_is_place(value))
        return ir_place_variable(value) ? 0 : -OPERATIONS_PER_ACCESS;
    bool is_function = value->kind == IR_MATH || value->kind == IR_BUILTIN;
    int64_t surplus = !ir_is_float(value->type) || !value->operand_count ? 0
                      : is_function                                      ? OPERATIONS_PER_FUNCTION
                                                                         : 1;
    for (int i = 0; i < value->operand_count; i++)
        surplus += surplus_of_arithmetic(value->operands[i]);
    return surplus;
}

static void add_operand(IrExpr **slot, IrAccess access, void *surplus) {
    (void)access;
    *(int64_t *)surplus += surplus_of_arithmetic(*slot);
}

static void add_statement(IrStmt *statement, void *surplus) {
    ir_visit_operands(statement, add_operand, surplus);
}

/* An innermost loop that runs in order and fills memory, which the host compiler may find a way to vectorise. GCC 12
 * gets that wrong for some small private arrays, so a kernel with any is left alone. */
static bool has_plain_loop(Arena *arena, const IrFunction *kernel) {
    IrVarList variables = ir_declared_variables(arena, kernel->body);
    LIST_FOR (variable, variables)
        if (variable->length || !ir_is_scalar(variable->type))
            return false;
    IrStmtList loops = ir_find_all(arena, kernel->body, IR_REPEAT);
    LIST_FOR (loop, loops) {
        Usage usage = usage_of_block(arena, loop->body);
        if (usage.writes_memory && !usage.has_loop && !usage.has_ordered_effects)
            return true;
    }
    return false;
}

void widen_vectors(Translation *translation, IrFunction *kernel) {
    const TargetFacts *target = translation->target;
    if (!target->common_vector_size || translation->options->is_quiet || kernel->kernel->is_helper)
        return;
    IrStmtList counts = ir_find_all(translation->arena, kernel->body, IR_COUNT);
    bool has_simd_loop = false, is_dense = kernel->kernel->is_dense;
    LIST_FOR (count, counts) {
        if (!count->loop)
            continue;
        int64_t surplus = 0;
        ir_walk(count->body, add_statement, &surplus);
        has_simd_loop = true;
        is_dense |= surplus > 0;
    }
    kernel->kernel->has_plain_loop = !kernel->kernel->is_one_gang && has_plain_loop(translation->arena, kernel);
    if (!has_simd_loop && !kernel->kernel->has_plain_loop)
        return;
    kernel->kernel->vector_size = is_dense ? target->widest_vector_size : target->common_vector_size;
    report_info(translation, kernel->loc, "the kernel uses vectors of up to %d bits where the processor has them",
                8 * kernel->kernel->vector_size);
}
