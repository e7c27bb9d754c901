/* What several passes need. */
#include "translator/kernel/passes.h"

#include "translator/analysis/usage.h"

Execution execution_of(Arena *arena, IrStmt *statement) {
    Usage usage = usage_of_statement(arena, statement);
    if (usage.needs_team)
        return PART_BY_PART;
    if (!is_self_contained(arena, statement))
        return PART_BY_PART;
    return usage.writes_memory ? BY_THE_LEADER : BY_EVERY_THREAD;
}

FunctionList functions_of(const Translation *translation) {
    FunctionList functions = {0};
    LIST_FOR (kernel, translation->module->kernels)
        LIST_PUSH(translation->arena, functions, kernel);
    LIST_FOR (routine, translation->module->routines)
        if (routine->body)
            LIST_PUSH(translation->arena, functions, routine);
    return functions;
}

void drop_unlaunched_kernels(Translation *translation) {
    IrModule *module = translation->module;
    Map is_launched = {0};
    LIST_FOR (region, module->regions) {
        IrStmtList launches = ir_find_all(translation->arena, region->body, IR_LAUNCH);
        LIST_FOR (launch, launches)
            map_put(translation->arena, &is_launched, launch->callee, launch);
    }
    int kept = 0;
    LIST_FOR (kernel, module->kernels) {
        if (!map_get(&is_launched, kernel))
            continue;
        ir_number_kernel(translation->arena, kernel, kept);
        module->kernels.items[kept++] = kernel;
    }
    module->kernels.count = kept;
}

IrBuilder builder_for_body(const Translation *translation, const IrFunction *function) {
    return builder_for(translation, function->body, function->loc);
}

IrExpr *thread_count(IrBuilder b, const IrKernel *kernel) {
    return ir_binary(b, IR_MULTIPLY, kernel->workers, kernel->lanes);
}

IrExpr *computed_at_launch(IrBuilder b, const IrKernel *kernel, const char *name, IrExpr *value) {
    if (value->kind == IR_CONSTANT)
        return value;
    IrExpr *variable = ir_variable(b, ir_new_variable(b, name, value->type, SOURCE_LAUNCHER));
    ir_assign(ir_within(b, kernel->setup), variable, value);
    return variable;
}

IrExpr *new_scratch(IrBuilder b, const char *name, const IrType *element, IrTeam owner, IrExpr *bytes) {
    IrVar *scratch = ir_new_variable(b, name, ir_pointer_type(b.module->arena, element), SOURCE_SCRATCH);
    scratch->owner = owner;
    scratch->definition = bytes;
    return ir_variable(b, scratch);
}
