/* Combines a value of each gang within the launch, so that every thread has the total. Each cluster first adds up its
 * own, which needs no barrier over the whole device and leaves few values for every gang to load. All add in one order,
 * and so get the same bits.
 *     total = combine(+, own)   =>   of_gang[gang] = own; flush cluster; of_cluster[c] = their sum; flush device;
 *                                    total = combine(+, this thread's share of of_cluster) within the gang */
#include "translator/ir/values.h"
#include "translator/kernel/launch.h"
#include "translator/kernel/passes.h"

typedef struct Sum {
    IrStmt *combine;
    IrExpr *of_gang, *of_cluster;
} Sum;

typedef struct Combiner {
    const IrKernel *kernel;
    int cluster_size;
    bool changes_thread;
    LIST(Sum) sums; /* Combines that follow each other share their barriers. */
} Combiner;

static IrExpr *cluster_count(const Combiner *combiner, IrBuilder b) {
    IrExpr *gangs = ir_variable(b, combiner->kernel->gangs);
    return ir_binary_number(b, IR_DIVIDE, gangs, combiner->cluster_size);
}

static IrExpr *new_buffer(IrBuilder b, const IrType *type, IrExpr *length) {
    return new_scratch(b, "partials", type, TEAM_DEVICE, ir_binary_number(b, IR_MULTIPLY, length, type->size));
}

static void sum_cluster(const Combiner *combiner, IrBuilder b, Sum sum) {
    IrExpr *gang = ir_variable(b, combiner->kernel->gang), *total = sum.combine->target;
    IrExpr *values = ir_temporary(b, "values", ir_offset(b, sum.of_gang, gang));
    for (int i = 1; i < combiner->cluster_size; i++)
        ir_accumulate(b, sum.combine->operation, total, ir_subscript(b, values, ir_i32(b, i)));
    ir_assign(b, ir_subscript(b, sum.of_cluster, ir_binary_number(b, IR_DIVIDE, gang, combiner->cluster_size)), total);
}

/* While `count` more values are there, adds them and goes on to those that the gang's other threads leave. */
static void add_runs(const Combiner *combiner, IrBuilder b, IrExpr *first, int count) {
    IrExpr *cluster = ir_temporary(b, "cluster", first), *last = ir_binary_number(b, IR_ADD, cluster, count - 1);
    IrBuilder run = ir_open_repeat(b, ir_binary(b, IR_LESS, last, cluster_count(combiner, b)));
    ir_assign(ir_open_other(b), cluster,
              ir_binary_number(b, IR_ADD, cluster, (int64_t)count * combiner->kernel->max_threads));
    LIST_FOR (sum, combiner->sums) {
        IrExprList values = {0};
        for (int i = 0; i < count; i++) {
            IrExpr *partial = ir_subscript(b, sum.of_cluster, ir_binary_number(b, IR_ADD, cluster, i));
            LIST_PUSH(b.module->arena, values, ir_temporary(run, "loaded", partial));
        }
        if (combiner->changes_thread)
            ir_call_builtin(run, "accc_change_thread", NULL, (IrExpr *[IR_MAX_OPERANDS]){0});
        LIST_FOR (value, values)
            ir_accumulate(run, sum.combine->operation, sum.combine->target, value);
    }
}

/* A thread takes a run of values, so that it waits for their loads only once. Those after the last run go singly. */
static void sum_clusters(const Combiner *combiner, IrBuilder b) {
    enum { RUN = 8 };
    LIST_FOR (sum, combiner->sums)
        ir_assign(b, sum.combine->target, ir_identity(b, sum.combine->operation, sum.combine->target->type));
    IrExpr *thread = ir_convert(b, ir_type(IR_I64), ir_variable(b, combiner->kernel->thread));
    add_runs(combiner, b, ir_binary_number(b, IR_MULTIPLY, thread, RUN), RUN);
    add_runs(combiner, b,
             ir_binary(b, IR_ADD, ir_binary_number(b, IR_BIT_AND, cluster_count(combiner, b), -RUN), thread), 1);
    LIST_FOR (sum, combiner->sums)
        ir_combine(b, sum.combine->target, sum.combine->operation, sum.combine->target, TEAM_GANG, TEAM_THREAD);
}

static void emit_sums(const Combiner *combiner, IrBuilder b) {
    const IrKernel *kernel = combiner->kernel;
    IrExpr *gang = ir_variable(b, kernel->gang);
    IrExpr *is_leader = ir_binary_number(b, IR_EQUAL, ir_variable(b, kernel->thread), 0);
    IrBuilder leader = ir_open_if(b, is_leader);
    LIST_FOR (sum, combiner->sums) {
        ir_assign(leader, sum.combine->target, sum.combine->value);
        ir_assign(leader, ir_subscript(b, sum.of_gang, gang), sum.combine->target);
    }
    ir_barrier(b, TEAM_CLUSTER);
    IrExpr *is_first =
        ir_binary_number(b, IR_EQUAL, ir_binary_number(b, IR_REMAINDER, gang, combiner->cluster_size), 0);
    leader = ir_open_if(b, ir_binary(b, IR_AND, is_leader, is_first));
    LIST_FOR (sum, combiner->sums)
        sum_cluster(combiner, leader, sum);
    ir_barrier(b, TEAM_DEVICE);
    sum_clusters(combiner, b);
}

static bool spans_device(const IrBlock *block, int at) {
    return at < block->statements.count && block->statements.items[at]->kind == IR_COMBINE &&
           block->statements.items[at]->team == TEAM_DEVICE;
}

static void expand_in_block(Combiner *combiner, IrBuilder b) {
    if (!b.block)
        return;
    IrBlock old = ir_take_statements(b);
    LIST_FOR (statement, old.statements) {
        b.loc = statement->loc;
        if (!spans_device(&old, statement_index)) {
            expand_in_block(combiner, ir_within(b, statement->body));
            expand_in_block(combiner, ir_within(b, statement->other));
            ir_append(b, statement);
            continue;
        }
        const IrType *type = statement->target->type;
        Sum sum = {statement, new_buffer(b, type, ir_variable(b, combiner->kernel->gangs)),
                   new_buffer(b, type, cluster_count(combiner, b))};
        LIST_PUSH(b.module->arena, combiner->sums, sum);
        if (!spans_device(&old, statement_index + 1)) {
            emit_sums(combiner, ir_open_block(b));
            combiner->sums.count = 0;
        }
    }
}

void combine_across_gangs(Translation *translation, IrFunction *kernel) {
    const TargetFacts *target = translation->target;
    Combiner combiner = {kernel->kernel, target->cluster_size,
                         .changes_thread = target->has_thread_pairs && may_optimise(translation, "chgthread")};
    if (kernel->kernel->is_merged)
        expand_in_block(&combiner, builder_for_body(translation, kernel));
}
