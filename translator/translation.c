#include "translator/translation.h"

#include "translator/acc/optimisations.h"
#include "translator/ir/walk.h"

void report_obstacle(Translation *translation, Location loc, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *reason = arena_vformat(translation->arena, format, arguments);
    va_end(arguments);
    const char *target = translation->target->name;
    if (translation->options->obstacles == OBSTACLE_IS_ERROR)
        diag_error(translation->diagnostics, loc, "target %s: %s", target, reason);
    else
        diag_warning(translation->diagnostics, loc, "target %s is left out: %s", target, reason);
    translation->has_failed = true;
}

void report_info(Translation *translation, Location loc, const char *format, ...) {
    if (translation->options->is_quiet || !translation->diagnostics->shows_info)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(translation->arena, format, arguments);
    va_end(arguments);
    const TargetFacts *target = translation->target;
    diag_info(translation->diagnostics, loc, "%s%s%s: %s", target->name, *target->schedule ? "/" : "", target->schedule,
              text);
}

bool may_optimise(const Translation *translation, const char *name) {
    return is_optimisation_on(translation->options->disabled, name);
}

IrBuilder builder_for(const Translation *translation, IrBlock *block, Location loc) {
    return (IrBuilder){translation->module, block, loc};
}

IrBuilder builder_for_body(const Translation *translation, const IrFunction *function) {
    return builder_for(translation, function->body, function->loc);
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
