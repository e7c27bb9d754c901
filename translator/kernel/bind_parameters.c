/* Hands each kernel and routine what it uses from outside: arguments, globals, scratch memory, the message buffer.
 * A routine gets them as extra parameters from its callers. A kernel gets them from the launcher, or computes them
 * first. */
#include "translator/analysis/usage.h"
#include "translator/kernel/launch.h"
#include "translator/kernel/passes.h"

/* What the scratch memory of one launch may take if the number of gangs is ours to choose. */
#define SCRATCH_BUDGET (INT64_C(1) << 28)

typedef struct Binder {
    IrBuilder start; /* Of the kernel. */
    IrFunction *function;
    Map bound;
    IrExpr *scratch_per_gang;
} Binder;

static bool has_parameter(const IrFunction *function, const IrVar *variable) {
    LIST_FOR (parameter, function->parameters)
        if (parameter == variable)
            return true;
    return false;
}

static void pass_missing_arguments(IrStmt *statement, void *builder) {
    IrBuilder b = *(IrBuilder *)builder;
    if (statement->kind != IR_CALL || !statement->callee)
        return;
    for (int i = statement->arguments.count; i < statement->callee->parameters.count; i++)
        LIST_PUSH(b.module->arena, statement->arguments, ir_variable(b, statement->callee->parameters.items[i]));
}

static Usage usage_with_all_arguments(const Translation *translation, const IrFunction *function) {
    IrBuilder b = builder_for_body(translation, function);
    ir_walk(function->body, pass_missing_arguments, &b);
    return usage_of_block(translation->arena, function->body);
}

static bool extend_routine(const Translation *translation, IrFunction *routine) {
    Usage usage = usage_with_all_arguments(translation, routine);
    int count = routine->parameters.count;
    LIST_FOR (variable, usage.variables)
        if (variable->source != SOURCE_ASSIGNED && !has_parameter(routine, variable))
            LIST_PUSH(translation->arena, routine->parameters, variable);
    return routine->parameters.count > count;
}

/* One allocation serves all teams of the launch, and each takes its own slice. */
static IrExpr *slice_of_scratch(Binder *binder, const IrVar *slice) {
    IrBuilder b = binder->start;
    const IrKernel *kernel = binder->function->kernel;
    const IrType *i64 = ir_type(IR_I64);
    IrExpr *teams = slice->owner == TEAM_GANG     ? ir_i32(b, 1)
                    : slice->owner == TEAM_WORKER ? kernel->workers
                                                  : thread_count(b, kernel);
    IrExpr *team = slice->owner == TEAM_GANG
                       ? ir_i32(b, 0)
                       : ir_variable(b, slice->owner == TEAM_WORKER ? kernel->worker : kernel->thread);
    IrExpr *per_gang = ir_binary(b, IR_MULTIPLY, ir_convert(b, i64, teams), slice->definition);
    binder->scratch_per_gang = ir_binary(b, IR_ADD, binder->scratch_per_gang, per_gang);
    IrExpr *all = new_scratch(b, "scratch", ir_type(IR_U8), TEAM_DEVICE,
                              ir_binary(b, IR_MULTIPLY, ir_variable(b, kernel->gangs), per_gang));
    IrExpr *offset = ir_binary(b, IR_ADD, ir_binary(b, IR_MULTIPLY, ir_variable(b, kernel->gang), per_gang),
                               ir_binary(b, IR_MULTIPLY, ir_convert(b, i64, team), slice->definition));
    return ir_offset_bytes(b, all, offset, slice->type->base);
}

static void bind_in_kernel(Binder *binder, IrVar *variable) {
    IrBuilder b = binder->start;
    if (variable->source == SOURCE_ASSIGNED || map_get(&binder->bound, variable))
        return;
    map_put(b.module->arena, &binder->bound, variable, variable);
    bool is_slice = variable->source == SOURCE_SCRATCH && variable->owner != TEAM_DEVICE;
    if (!is_slice && variable->source != SOURCE_DEFINITION) {
        LIST_PUSH(b.module->arena, binder->function->parameters, variable);
        return;
    }
    IrExpr *value = is_slice ? slice_of_scratch(binder, variable) : variable->definition;
    Usage usage = usage_of_expression(b.module->arena, value);
    LIST_FOR (needed, usage.variables)
        bind_in_kernel(binder, needed);
    ir_declare(b, variable);
    ir_assign(b, ir_variable(b, variable), value);
}

static void bind_kernel(const Translation *translation, IrFunction *function) {
    IrKernel *kernel = function->kernel;
    Usage usage = usage_with_all_arguments(translation, function);
    IrBuilder b = builder_for_body(translation, function);
    IrBlock work = ir_take_statements(b);
    Binder binder = {b, function, {0}, ir_i64(b, 0)};
    bind_in_kernel(&binder, kernel->gangs);
    LIST_FOR (variable, usage.variables)
        bind_in_kernel(&binder, variable);
    ir_append_all(b, &work);
    if (kernel->wanted_gangs && !ir_is_constant(binder.scratch_per_gang, 0)) {
        IrExpr *per_gang =
            computed_at_launch(b, kernel, "scratch_per_gang", ir_binary_number(b, IR_ADD, binder.scratch_per_gang, 1));
        IrExpr *affordable =
            ir_binary_number(b, IR_ADD, ir_binary(b, IR_DIVIDE, ir_i64(b, SCRATCH_BUDGET), per_gang), 1);
        kernel->wanted_gangs = ir_min(b, kernel->wanted_gangs, affordable);
    }
}

void bind_parameters(Translation *translation) {
    const IrModule *module = translation->module;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (int i = module->routines.count - 1; i >= 0; i--)
            if (module->routines.items[i]->body)
                has_grown |= extend_routine(translation, module->routines.items[i]);
    }
    LIST_FOR (kernel, module->kernels)
        bind_kernel(translation, kernel);
}
