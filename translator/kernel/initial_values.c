/* Where a transfer costs about as much as a launch, a scalar that the construct itself copies in, such as a
 * reduction's, goes as a parameter instead. Only the run can tell whether it was present before.
 *
 *     launch { loop reduction(+:s) }
 *         =>   launch { loop; in the end: if (is_untransferred) s = value; s += results; } */
#include "translator/kernel/initial_values.h"

#include "translator/analysis/accesses.h"
#include "translator/ir/clone.h"
#include "translator/kernel/launch.h"
#include "translator/kernel/passes.h"

IrVar *address_argument_of(const IrVar *variable) {
    const IrExpr *home = variable->home;
    if (!home || home->kind != IR_DEREFERENCE || home->operands[0]->kind != IR_VARIABLE)
        return NULL;
    return home->operands[0]->variable->source == SOURCE_DEVICE_ADDRESS ? home->operands[0]->variable : NULL;
}

static IrExpr *ask_runtime(IrBuilder b, const IrKernel *kernel, const char *question, const char *name,
                           const IrVar *scalar) {
    IrExpr *const operands[IR_MAX_OPERANDS] = {ir_i32(b, address_argument_of(scalar)->argument)};
    return computed_at_launch(b, kernel, name, ir_function(b, IR_BUILTIN, question, ir_type(IR_I32), operands));
}

IrExpr *has_device_copy(IrBuilder b, const IrKernel *kernel, const IrVar *scalar) {
    return ask_runtime(b, kernel, "ACCC_HAS_DEVICE_COPY", "has_device_copy", scalar);
}

IrExpr *is_untransferred(IrBuilder b, const IrKernel *kernel, const IrVar *scalar) {
    return ask_runtime(b, kernel, "ACCC_IS_UNTRANSFERRED", "is_untransferred", scalar);
}

static void set_from_parameter(IrBuilder b, const IrKernel *kernel, IrVar *scalar) {
    IrVar *address = address_argument_of(scalar);
    IrExpr *const operands[IR_MAX_OPERANDS] = {ir_i32(b, address->argument), ir_variable(b, address)};
    IrExpr *value = ir_function(b, IR_BUILTIN, "ACCC_UNTRANSFERRED_VALUE", scalar->type, operands);
    ir_assign(ir_open_if(b, is_untransferred(b, kernel, scalar)), ir_variable(b, scalar),
              computed_at_launch(b, kernel, scalar->name, value));
}

static void spare_transfer(Translation *translation, IrRegion *region, const IrVar *scalar) {
    region->untransferred |= UINT64_C(1) << address_argument_of(scalar)->argument;
    report_info(translation, region->loc, "'%s' is not copied in: its value goes with the launch", scalar->name);
}

static IrVarList changed_scalars(const Translation *translation, const IrBlock *launcher) {
    Arena *arena = translation->arena;
    IrVarList scalars = {0};
    if (!translation->target->has_slow_transfers || !may_optimise(translation, "initial-values"))
        return scalars;
    IrBuilder all = ir_detached(builder_for(translation, NULL, (Location){0}));
    IrStmtList launches = ir_find_all(arena, launcher, IR_LAUNCH);
    LIST_FOR (launch, launches) {
        ir_emit(all, IR_BLOCK)->body = launch->callee->body;
        LIST_FOR (reduction, launch->callee->kernel->reductions)
            ir_assign(all, reduction->target, reduction->target);
    }
    Usage usage = usage_of_block(arena, all.block);
    LIST_FOR (variable, usage.variables) {
        const IrVar *address = address_argument_of(variable);
        if (address && address->argument < MOST_ARGUMENTS && (uses_of(&usage, variable) & USE_WRITE))
            LIST_PUSH(arena, scalars, variable);
    }
    return scalars;
}

void launch_initial_values(Translation *translation, IrRegion *region, IrBuilder launcher) {
    IrVarList scalars = changed_scalars(translation, launcher.block);
    IrBlock rest = ir_take_statements(launcher);
    IrFunction *setter = ir_new_kernel(launcher);
    setter->kernel->is_one_gang = true;
    ir_emit(launcher, IR_LAUNCH)->callee = setter;
    ir_append_all(launcher, &rest);
    LIST_FOR (scalar, scalars) {
        set_from_parameter(ir_within(launcher, setter->body), setter->kernel, scalar);
        spare_transfer(translation, region, scalar);
    }
}

/* Adds the kernels of which one runs first. Returns false if none may run, or if the launcher reads the device before.
 */
static bool find_first_kernels(Arena *arena, const IrBlock *launcher, FunctionList *kernels) {
    for (int i = 0; launcher && i < launcher->statements.count; i++) {
        const IrStmt *statement = launcher->statements.items[i];
        if (statement->value && usage_of_expression(arena, statement->value).reads_memory)
            return false;
        if (statement->kind == IR_LAUNCH)
            LIST_PUSH(arena, *kernels, statement->callee);
        if (statement->kind == IR_IF)
            return find_first_kernels(arena, statement->body, kernels) &&
                   find_first_kernels(arena, statement->other, kernels);
        if (statement->kind != IR_ASSIGN)
            return statement->kind == IR_LAUNCH ||
                   (statement->kind == IR_BLOCK && find_first_kernels(arena, statement->body, kernels));
    }
    return false;
}

static bool is_result_of(const Access *access, const IrVar *scalar) {
    if (access->statement->kind == IR_LOOP)
        LIST_FOR (reduction, access->statement->loop->reductions)
            if (reduction->target == access->place && ir_is_variable(access->place, scalar))
                return crosses_gangs(access->statement->loop, reduction);
    return false;
}

/* One thread has to set it before any other looks: at the start of a lone gang, or where the results are added up. */
static bool can_set_in(const Translation *translation, const IrFunction *function, IrVar *scalar) {
    Usage usage = usage_of_block(translation->arena, function->body);
    if (function->kernel->is_merged || (uses_of(&usage, scalar) & (USE_ATOMIC | USE_ADDRESS)))
        return false;
    if (function->kernel->is_one_gang)
        return true;
    Aliasing aliasing = aliasing_of(&usage, may_optimise(translation, "strict-aliasing"));
    IrExpr *place = ir_variable(builder_for_body(translation, function), scalar);
    bool is_reduced = false;
    LIST_FOR (reduction, function->kernel->reductions)
        is_reduced |= ir_is_variable(reduction->target, scalar);
    AccessList accesses = accesses_in_block(translation->arena, function->body, NULL);
    LIST_FOR (access, accesses) {
        if (is_result_of(access, scalar))
            is_reduced = true;
        else if (access->place ? may_overlap(&aliasing, access->place, place) : is_reachable(scalar))
            return false;
    }
    return is_reduced;
}

static void set_in(const Translation *translation, IrFunction *function, IrVar *scalar) {
    IrKernel *kernel = function->kernel;
    IrBuilder b = builder_for_body(translation, function);
    if (kernel->is_one_gang) {
        IrBlock work = ir_take_statements(b);
        set_from_parameter(b, kernel, scalar);
        ir_append_all(b, &work);
        return;
    }
    b = ir_detached(b);
    set_from_parameter(b, kernel, scalar);
    if (kernel->before_results)
        ir_clone_block(b, kernel->before_results, &(Map){0});
    kernel->before_results = b.block;
}

void pass_initial_values(Translation *translation) {
    LIST_FOR (region, translation->module->regions) {
        FunctionList kernels = {0};
        if (!find_first_kernels(translation->arena, region->body, &kernels))
            continue;
        IrVarList scalars = changed_scalars(translation, region->body);
        LIST_FOR (scalar, scalars) {
            bool can_set = true;
            LIST_FOR (kernel, kernels)
                can_set &= can_set_in(translation, kernel, scalar);
            if (!can_set)
                continue;
            LIST_FOR (kernel, kernels)
                set_in(translation, kernel, scalar);
            spare_transfer(translation, region, scalar);
        }
    }
}
