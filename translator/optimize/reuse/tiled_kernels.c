#include "translator/optimize/reuse/tiled_kernels.h"

#include "translator/ir/loops.h"
#include "translator/kernel/launch.h"
#include "translator/optimize/drafts.h"

enum { WIDEST_LOAD = 16 };

bool can_tile_for(const TargetFacts *target) {
    return target->has_stages && target->transaction_size;
}

bool follows_indices(const Temporaries *body, const IrLoop *loop, const IrVar *inner_index, IrExpr *value) {
    Usage usage = usage_of_expression(body->usage.arena, value);
    LIST_FOR (variable, usage.variables) {
        bool is_index = variable == inner_index || ir_dimension_of_index(loop, variable);
        if (uses_of(&body->usage, variable) & (is_index ? USE_WRITE : USE_WRITE | USE_DECLARE))
            return false;
    }
    return true;
}

IrExpr *is_expected_to_reach(const Nest *nest, IrExpr *count, int64_t least) {
    return ir_binary_number(nest->b, IR_GREATER_EQUAL, expected_value(nest, count, 0), least);
}

IrExpr *fills_device(const Nest *nest, int64_t iterations_per_unit) {
    IrExpr *iterations = expected_value(nest, ir_iteration_count(nest->b, nest->loop), 0);
    if (iterations->kind == IR_CONSTANT && iterations->integer < iterations_per_unit)
        return ir_i32(nest->b, 0);
    return ir_binary(nest->b, IR_GREATER_EQUAL, iterations, per_compute_unit(nest->b, iterations_per_unit));
}

void launch_tiled_if(IrBuilder *launcher, IrExpr *condition, const IrFunction *tiled, IrFunction *untiled) {
    if (condition->kind == IR_CONSTANT)
        adopt_draft(untiled, tiled);
    else
        launch_version_if(launcher, condition, tiled);
    untiled->kernel->is_fallback = true;
}

IrExpr *add_thread_dimension(const Nest *nest, int threads) {
    IrBuilder b = nest->b;
    IrExpr *thread = ir_add_dimension(b, nest->loop, "thread", ir_i64(b, threads));
    LIST_FOR (dimension, nest->loop->dimensions)
        dimension->tile = 0;
    nest->loop->requested_levels = LEVEL_GANG | LEVEL_VECTOR;
    nest->loop->sizes = (IrSizes){0};
    nest->kernel->kernel->sizes.lanes = ir_i64(b, threads);
    nest->kernel->kernel->sizes.workers = NULL;
    return ir_convert(b, ir_type(IR_I32), thread);
}

IrExpr *new_gang_array(const Nest *nest, const char *name, const IrType *type) {
    IrExpr *array = ir_gang_variable(ir_within(nest->b, nest->kernel->body), name, type);
    array->variable->alignment = WIDEST_LOAD;
    return array;
}

IrBuilder open_count(IrBuilder b, const char *name, IrExpr *first, IrExpr *end, int step, IrExpr **counter) {
    IrStmt *count = ir_emit_count(b, name, first, end, ir_number(b, end->type, step));
    count->unrolls = first->kind == IR_CONSTANT && end->kind == IR_CONSTANT && step == 1;
    *counter = count->target;
    return ir_within(b, count->body);
}
