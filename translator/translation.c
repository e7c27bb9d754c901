#include "translator/translation.h"

#include "translator/acc/optimisations.h"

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
