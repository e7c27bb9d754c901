/* Leaves a kernel no loop but its nest and repeats, all with 64-bit counters from 0.
 *     loop (i: a, 2, n) { for (k: b, 1, m) A }
 *  => loop (c: 0, 1, n) { i = a + c * 2; d = 0; while (d < m) { k = b + d; A } then { d += 1; } } */
#include "translator/analysis/usage.h"
#include "translator/ir/loops.h"
#include "translator/ir/values.h"
#include "translator/kernel/launch.h"
#include "translator/lockstep/passes.h"

/* In the index's own type, where a signed sum is known not to wrap. */
static IrExpr *index_at(IrBuilder b, const IrDimension *dimension, IrExpr *counter) {
    const IrType *type = dimension->first->type;
    if (type->kind != IR_I32 && type->kind != IR_U32)
        return ir_index_value(b, dimension, counter);
    IrExpr *distance = ir_binary(b, IR_MULTIPLY, ir_convert(b, type, counter), ir_convert(b, type, dimension->step));
    return ir_binary(b, IR_ADD, dimension->first, distance);
}

static void expand_sequential_loop(IrBuilder b, IrStmt *statement, void *unused) {
    (void)unused;
    IrDimension *dimension = statement->loop->dimensions.items[0];
    IrExpr *counter;
    ir_name_bounds(b, statement->loop);
    IrBuilder body = ir_open_range(b, dimension->count, &counter);
    ir_assign(body, ir_variable(b, dimension->index), index_at(b, dimension, counter));
    ir_merge_block(body, statement->body);
}

static bool has_real_or_load(const IrExpr *value) {
    for (int i = 0; i < value->operand_count; i++)
        if (has_real_or_load(value->operands[i]))
            return true;
    return ir_is_float(value->type) || value->kind == IR_DEREFERENCE ||
           (value->kind == IR_VARIABLE && value->variable->home);
}

/* The lanes are laid out before any runs, and by integer arithmetic. */
static void leave_bounds_to_launcher(IrBuilder b, const IrKernel *kernel, IrDimension *dimension) {
    IrExpr **bounds[] = {&dimension->first, &dimension->step, &dimension->count};
    for (int i = 0; i < COUNT_OF(bounds); i++)
        if (ir_is_integer((*bounds[i])->type) && has_real_or_load(*bounds[i]))
            *bounds[i] = computed_at_launch(b, kernel, "bound", *bounds[i]);
}

static void count_nest_from_zero(IrBuilder body, const IrKernel *kernel, IrLoop *nest) {
    IrBlock work = ir_take_statements(body);
    LIST_FOR (reduction, nest->reductions)
        ir_set_to_identity(body, reduction->operation, ir_variable(body, reduction->accumulator),
                           reduction->accumulator->length);
    LIST_FOR (dimension, nest->dimensions) {
        leave_bounds_to_launcher(body, kernel, dimension);
        IrDimension written = *dimension;
        IrExpr *counter = ir_replace_dimension(body, dimension, "counter", written.count);
        ir_assign(body, ir_variable(body, written.index), index_at(body, &written, counter));
    }
    ir_append_all(body, &work);
}

/* The outermost loops that are too many run in order in each lane. */
static void limit_depth(IrBuilder body, IrLoop *nest, int deepest) {
    int excess = nest->dimensions.count - deepest;
    if (excess <= 0)
        return;
    IrLoop *rest = ARENA_NEW(body.module->arena, IrLoop);
    for (int i = 0; i < excess; i++)
        LIST_PUSH(body.module->arena, rest->dimensions, nest->dimensions.items[i]);
    nest->dimensions.items += excess;
    nest->dimensions.count = nest->dimensions.capacity = deepest;
    IrBlock work = ir_take_statements(body);
    ir_append_all(ir_open_loop(body, rest), &work);
}

static void report_loop_in_lane(IrStmt *statement, void *translation) {
    if (statement->kind == IR_LOOP)
        report_info(translation, statement->loc, "loop runs in order within a lane");
}

void count_from_zero(Translation *translation, IrFunction *kernel) {
    IrBuilder b = builder_for_body(translation, kernel);
    IrStmt *nest = kernel->kernel->is_one_gang ? NULL : ir_last_statement(b);
    if (nest) {
        b = ir_within(b, nest->body);
        limit_depth(b, nest->loop, translation->target->deepest_nest);
        int depth = nest->loop->dimensions.count;
        report_info(translation, nest->loc, "a lane for each iteration of %d loop%s", depth, depth == 1 ? "" : "s");
    } else if (usage_of_block(translation->arena, kernel->body).has_loop) {
        report_info(translation, kernel->loc, "this code has loops, and runs on one lane");
    }
    ir_walk(b.block, report_loop_in_lane, translation);
    ir_rewrite(b, IR_LOOP, ir_run_in_order, NULL);
    ir_rewrite(b, IR_FOR, expand_sequential_loop, NULL);
    if (nest)
        count_nest_from_zero(b, kernel->kernel, nest->loop);
}
