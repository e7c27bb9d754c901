/* Gangs cannot wait for each other, so each stores its own result, and those are added up once all are there: by the
 * gang that finishes last where the target allows, and else by a second kernel. The order is fixed either way, so the
 * same launch shape always gives the same bits.
 *     launch { loop gang reduction(+:s) { A } }
 *         =>   launch { own = 0; loop gang reduction(+:own) { A } partial[gang] = own;
 *                       if (arrivals++ == gangs - 1) loop vector reduction(+:s) { s += partial[g]; } } */
#include "translator/analysis/launch_values.h"
#include "translator/analysis/usage.h"
#include "translator/ir/clone.h"
#include "translator/ir/values.h"
#include "translator/kernel/launch.h"
#include "translator/kernel/passes.h"

typedef struct Reducer {
    Translation *translation;
    IrFunction *kernel;
    IrBuilder launcher;
    bool ends_in_last_gang;
    IrBuilder scalar_finish; /* Where the scalars are added up. It has no block until there is one. */
    /* If this has a block, it comes before the launch, and the numbers among the results are left in `carried`. */
    IrBuilder start;
    IrReductionList carried;
} Reducer;

static IrVar *another_accumulator(IrBuilder b, const IrVar *model) {
    IrVar *accumulator = ir_new_variable(b, model->name, model->type, SOURCE_ASSIGNED);
    accumulator->length = model->length;
    return accumulator;
}

/* Whether a later kernel can name the same place. */
static bool is_fixed_place(Arena *arena, const IrReduction *reduction) {
    IrExpr *parts[] = {reduction->target, reduction->accumulator->length};
    for (int i = 0; i < COUNT_OF(parts) && parts[i]; i++) {
        Usage usage = usage_of_expression(arena, parts[i]);
        LIST_FOR (variable, usage.variables)
            if (variable->source == SOURCE_ASSIGNED && variable->owner != TEAM_DEVICE)
                return false;
    }
    return true;
}

static void accumulate_atomically(IrBuilder b, IrExpr *target, IrExpr *value, const void *operation) {
    IrStmt *atomic = ir_emit_atomic(ir_open_block(b), target, target->type, true);
    IrBuilder body = ir_within(b, atomic->body);
    ir_assign(body, atomic->value, atomic->arguments.items[0]);
    ir_accumulate(body, *(const ReductionOperator *)operation, atomic->value, value);
}

bool crosses_gangs(const IrLoop *loop, const IrReduction *reduction) {
    const IrVar *root = ir_place_root(reduction->target);
    return (loop->levels & LEVEL_GANG) && (!root || root->owner == TEAM_DEVICE);
}

static void redirect_to_gang(IrBuilder b, IrStmt *statement, void *state) {
    const Reducer *reducer = state;
    IrReductionList moving = {0};
    LIST_FOR (reduction, statement->loop->reductions) {
        if (!crosses_gangs(statement->loop, reduction))
            continue;
        IrVar *own = another_accumulator(b, reduction->accumulator);
        bool is_fixed = is_fixed_place(b.module->arena, reduction);
        ir_add_reduction(b, is_fixed ? &reducer->kernel->kernel->reductions : &moving,
                         (IrReduction){reduction->operation, own, reduction->target});
        reduction->target = ir_variable(b, own);
    }
    if (moving.count)
        b = ir_open_block(b);
    LIST_FOR (reduction, moving)
        ir_start_accumulator(b, reduction);
    ir_append(b, statement);
    LIST_FOR (reduction, moving)
        ir_for_each_leaf(b, reduction->target, ir_variable(b, reduction->accumulator), reduction->accumulator->length,
                         accumulate_atomically, &reduction->operation);
}

static IrFunction *launch_finisher(const Reducer *reducer, bool is_one_gang) {
    IrBuilder launcher = reducer->launcher;
    launcher.loc = reducer->kernel->loc;
    IrFunction *finisher = ir_new_kernel(launcher);
    finisher->kernel->is_helper = true;
    finisher->kernel->is_one_gang = is_one_gang;
    ir_emit(launcher, IR_LAUNCH)->callee = finisher;
    return finisher;
}

static IrLoop *new_loop(Arena *arena) {
    IrLoop *loop = ARENA_NEW(arena, IrLoop);
    loop->allowed_levels = ALL_LEVELS;
    return loop;
}

static void finish_scalar(Reducer *reducer, const IrReduction *reduction, IrExpr *partials) {
    Translation *translation = reducer->translation;
    IrLoop *loop = new_loop(translation->arena);
    if (reducer->ends_in_last_gang)
        *loop = (IrLoop){.levels = LEVEL_VECTOR, .team = TEAM_GANG, .body_team = TEAM_THREAD, .is_unreported = true};
    if (!reducer->scalar_finish.block)
        reducer->scalar_finish = reducer->ends_in_last_gang
                                     ? ir_detached(builder_for_body(translation, reducer->kernel))
                                     : builder_for_body(translation, launch_finisher(reducer, true));
    IrBuilder b = ir_open_loop(reducer->scalar_finish, loop);
    IrExpr *gang = ir_add_dimension(b, loop, "gang", ir_variable(b, reducer->kernel->kernel->gangs));
    IrVar *sum = another_accumulator(b, reduction->accumulator);
    ir_add_reduction(b, &loop->reductions, (IrReduction){reduction->operation, sum, reduction->target});
    ir_accumulate_all(b, reduction->operation, ir_variable(b, sum), ir_subscript(b, partials, gang), NULL);
}

/* The fences order each gang's partial results before its arrival, and the last arrival before their loads. */
static void finish_in_last_gang(const Reducer *reducer, IrBuilder b) {
    const IrType *u32 = ir_type(IR_U32);
    IrExpr *const none[IR_MAX_OPERANDS] = {0};
    IrExpr *arrivals =
        ir_variable(b, ir_new_variable(b, "arrivals", ir_pointer_type(b.module->arena, u32), SOURCE_ARRIVALS));
    IrExpr *last = ir_binary_number(b, IR_SUBTRACT, ir_variable(b, reducer->kernel->kernel->gangs), 1);
    IrExpr *is_last = ir_local(b, "is_last", ir_type(IR_I32));
    IrBuilder leader = ir_open_block(b);
    ir_call_builtin(leader, "accc_fence", NULL, none);
    IrExpr *earlier = ir_call_builtin(leader, "accc_atomic_add_u32", u32,
                                      (IrExpr *[IR_MAX_OPERANDS]){arrivals, ir_integer(b, u32, 1)});
    ir_assign(leader, is_last, ir_binary(b, IR_EQUAL, earlier, ir_convert(b, u32, last)));
    IrBuilder reset = ir_open_if(leader, ir_truth(b, is_last));
    ir_call_builtin(reset, "accc_fence", NULL, none);
    ir_assign(reset, ir_dereference(b, arrivals), ir_integer(b, u32, 0));
    *ir_open_if(b, ir_truth(b, is_last)).block = *reducer->scalar_finish.block;
    report_info(reducer->translation, b.loc, "the last gang to finish adds up the results of all");
}

/* With a thread per element, where a scalar has a thread per gang. */
static void finish_array(const Reducer *reducer, const IrReduction *reduction, IrExpr *partials) {
    IrExpr *length = reduction->accumulator->length;
    IrLoop *loop = new_loop(reducer->translation->arena);
    IrBuilder b = ir_open_loop(builder_for_body(reducer->translation, launch_finisher(reducer, false)), loop);
    IrExpr *element =
        ir_add_dimension(b, loop, "element", length ? length : ir_i64(b, reduction->target->type->length));
    IrExpr *gang;
    b = ir_open_range(b, ir_variable(b, reducer->kernel->kernel->gangs), &gang);
    IrExpr *target = length ? ir_neighbour(b, reduction->target, element) : ir_element(b, reduction->target, element);
    IrExpr *partial = length ? ir_subscript(b, ir_offset(b, partials, ir_binary(b, IR_MULTIPLY, gang, length)), element)
                             : ir_element(b, ir_subscript(b, partials, gang), element);
    ir_accumulate_all(b, reduction->operation, target, partial, NULL);
}

static void carry_out(Reducer *reducer, IrBuilder b, const IrReduction *reduction) {
    IrExpr *carrier = ir_local(reducer->launcher, reduction->accumulator->name, reduction->accumulator->type);
    ir_set_to_identity(reducer->start, reduction->operation, carrier, NULL);
    ir_accumulate(b, reduction->operation, carrier, ir_variable(b, reduction->accumulator));
    ir_add_reduction(b, &reducer->carried, (IrReduction){reduction->operation, carrier->variable, reduction->target});
    carrier->variable->is_accumulator = false;
}

static void hand_over(Reducer *reducer, IrBuilder b, const IrReduction *reduction) {
    const IrKernel *kernel = reducer->kernel->kernel;
    IrVar *own = reduction->accumulator;
    if (kernel->is_one_gang) {
        ir_accumulate_all(b, reduction->operation, reduction->target, ir_variable(b, own), own->length);
        return;
    }
    if (reducer->start.block && !own->length && (ir_is_scalar(own->type) || own->type->is_complex)) {
        carry_out(reducer, b, reduction);
        return;
    }
    IrExpr *count = own->length ? own->length : ir_i64(b, 1);
    IrExpr *bytes = ir_binary(b, IR_MULTIPLY, ir_variable(b, kernel->gangs),
                              ir_binary_number(b, IR_MULTIPLY, count, own->type->size));
    IrExpr *partials = new_scratch(b, "partials", own->type, TEAM_DEVICE, bytes);
    IrExpr *slot = ir_subscript(b, partials, ir_binary(b, IR_MULTIPLY, ir_variable(b, kernel->gang), count));
    ir_copy(b, slot, ir_variable(b, own), own->length);
    if (own->length || own->type->kind == IR_ARRAY)
        finish_array(reducer, reduction, partials);
    else
        finish_scalar(reducer, reduction, partials);
}

/* The launcher sizes the partial results, and both kernels must agree with it. */
static bool fix_length(const Reducer *reducer, IrBuilder b, IrReduction *reduction) {
    IrVar *own = reduction->accumulator;
    IrExpr *length = own->length ? exact_launch_value(b, reducer->kernel, own->length) : NULL;
    if ((own->length && !length) ||
        (!reducer->kernel->kernel->is_one_gang && !is_fixed_place(b.module->arena, reduction))) {
        report_obstacle(reducer->translation, reducer->kernel->loc,
                        "the region changes where the reduced section of '%s' lies", own->name);
        return false;
    }
    if (length)
        own->length = computed_at_launch(b, reducer->kernel->kernel, "length", ir_max(b, length, ir_i64(b, 0)));
    return true;
}

static void surround_results(IrBuilder finish, const IrKernel *kernel) {
    IrBlock sums = ir_take_statements(finish);
    if (kernel->before_results)
        ir_clone_block(finish, kernel->before_results, &(Map){0});
    ir_append_all(finish, &sums);
    if (kernel->after_results)
        ir_clone_block(finish, kernel->after_results, &(Map){0});
}

static void reduce(Reducer *reducer) {
    IrKernel *kernel = reducer->kernel->kernel;
    IrBuilder b = builder_for_body(reducer->translation, reducer->kernel);
    /* In a merged kernel, a reduction that still has a shared target is the first gang's alone. */
    if (!kernel->is_one_gang && !kernel->is_merged)
        ir_rewrite(b, IR_LOOP, redirect_to_gang, reducer);
    LIST_FOR (reduction, kernel->reductions)
        if (!fix_length(reducer, b, reduction))
            return;
    if (!kernel->reductions.count)
        return;
    IrBlock work = ir_take_statements(b);
    LIST_FOR (reduction, kernel->reductions)
        ir_start_accumulator(b, reduction);
    ir_append_all(b, &work);
    LIST_FOR (reduction, kernel->reductions)
        hand_over(reducer, b, reduction);
    if (kernel->before_results || kernel->after_results)
        surround_results(reducer->scalar_finish, kernel);
    if (reducer->ends_in_last_gang && reducer->scalar_finish.block)
        finish_in_last_gang(reducer, b);
}

IrReductionList reduce_all_but_numbers(Translation *translation, IrBuilder launcher, IrStmt *launch) {
    Reducer reducer = {translation, launch->callee, launcher, .start = ir_open_block(launcher)};
    ir_append(launcher, launch);
    reduce(&reducer);
    return reducer.carried;
}

static void reduce_in_kernel(IrBuilder launcher, IrStmt *launch, void *translation) {
    bool has_last_gang = launcher.module->target->has_device_fence && launch->callee->kernel->has_lanes;
    ir_append(launcher, launch);
    reduce(&(Reducer){translation, launch->callee, launcher,
                      .ends_in_last_gang = has_last_gang && may_optimise(translation, "last-gang")});
}

void reduce_across_gangs(Translation *translation) {
    IrModule *module = translation->module;
    int first_finisher = module->kernels.count;
    LIST_FOR (region, module->regions)
        ir_rewrite(builder_for(translation, region->body, region->loc), IR_LAUNCH, reduce_in_kernel, translation);
    for (int i = first_finisher; i < module->kernels.count; i++)
        assign_levels(translation, module->kernels.items[i]);
}
