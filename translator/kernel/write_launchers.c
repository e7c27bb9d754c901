/* Completes the host code of each region: what its launches need first, and what it takes from the runtime.
 *     launch K   =>   lanes = ...; gangs = ...; reserve each scratch parameter of K; launch K */
#include "translator/analysis/usage.h"
#include "translator/kernel/passes.h"

static void prepare_launch(IrBuilder b, IrStmt *launch, void *unused) {
    (void)unused;
    const IrKernel *kernel = launch->callee->kernel;
    ir_append_all(b, kernel->setup);
    if (kernel->wanted_gangs)
        ir_assign(b, ir_variable(b, kernel->gangs), kernel->wanted_gangs);
    if (kernel->is_merged) {
        IrExpr *gangs = ir_variable(b, kernel->gangs), *cluster = ir_i64(b, b.module->target->cluster_size);
        ir_assign(b, gangs, ir_binary(b, IR_MULTIPLY, ir_divide_up(b, gangs, cluster), cluster));
    }
    IrExpr *shape[] = {ir_variable(b, kernel->gangs), kernel->workers, kernel->lanes};
    for (int i = 0; i < COUNT_OF(shape); i++)
        LIST_PUSH(b.module->arena, launch->arguments, shape[i]);
    LIST_FOR (parameter, launch->callee->parameters) {
        LIST_PUSH(b.module->arena, launch->arguments, ir_variable(b, parameter));
        if (parameter->source == SOURCE_SCRATCH) {
            IrStmt *reserve = ir_emit(b, IR_RESERVE);
            reserve->target = ir_variable(b, parameter);
            reserve->value = parameter->definition;
        }
    }
    ir_append(b, launch);
}

/* The launcher reads from the device whatever lives there. */
static IrExpr *as_host_sees_it(IrBuilder b, IrVar *variable, void *unused) {
    (void)unused;
    if (variable->home)
        return ir_convert(b, variable->type, variable->home);
    return variable->source == SOURCE_DEFINITION ? variable->definition : NULL;
}

void write_launchers(Translation *translation) {
    LIST_FOR (region, translation->module->regions) {
        IrBuilder b = builder_for(translation, region->body, region->loc);
        ir_rewrite(b, IR_LAUNCH, prepare_launch, NULL);
        ir_replace_in_block(b, as_host_sees_it, NULL);
        region->inputs = usage_of_block(translation->arena, region->body).variables;
        LIST_FOR (variable, region->inputs)
            if (variable->source == SOURCE_GLOBAL)
                LIST_PUSH(translation->arena, region->globals, variable);
    }
}
