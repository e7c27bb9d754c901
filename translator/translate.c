#include "translator/translate.h"

#include "translator/analysis/usage.h"
#include "translator/ir/dump.h"
#include "translator/ir/verify.h"
#include "translator/kernel/passes.h"
#include "translator/lower/lower.h"

#include <string.h>

/* A pass works on the whole module or on each kernel. */
typedef struct Pass {
    const char *name;
    void (*on_module)(Translation *translation);
    void (*on_kernel)(Translation *translation, IrFunction *kernel);
} Pass;

#define ON_MODULE(pass) \
    { #pass, pass, NULL }
#define ON_KERNEL(pass) \
    { #pass, NULL, pass }

static const Pass passes[] = {
    ON_MODULE(split_kernels),       ON_KERNEL(privatise_scalars),    ON_KERNEL(assign_levels),
    ON_MODULE(reduce_across_gangs), ON_KERNEL(hoist_bounds),         ON_KERNEL(expand_reductions),
    ON_KERNEL(share_variables),     ON_KERNEL(synchronise_teams),    ON_KERNEL(choose_shape),
    ON_KERNEL(partition_loops),     ON_KERNEL(expand_collectives),   ON_MODULE(expand_atomics),
    ON_MODULE(choose_memories),     ON_MODULE(infer_address_spaces), ON_MODULE(move_variables),
    ON_MODULE(bind_parameters),     ON_MODULE(write_launchers),
};

/* The names that -fno-acc- takes. No pass does either of these yet, so there is nothing for them to turn off. */
static const char *const optimisations[] = {"merge", "chgthread"};

bool translate_has_optimisation(const char *name) {
    for (int i = 0; i < COUNT_OF(optimisations); i++)
        if (strcmp(optimisations[i], name) == 0)
            return true;
    return false;
}

static void run_pass(Translation *translation, const Pass *pass, bool is_last) {
    if (pass->on_module)
        pass->on_module(translation);
    else
        LIST_FOR (kernel, translation->module->kernels)
            pass->on_kernel(translation, kernel);
    if (!translation->has_failed)
        ir_verify(translation->module, is_last ? FORM_KERNEL : FORM_MIXED, pass->name);
}

IrModule *translate(const AccUnit *acc, const TargetFacts *target, const TranslateOptions *options) {
    Arena *arena = acc->unit->arena;
    IrModule *module = ARENA_NEW(arena, IrModule);
    *module = (IrModule){.arena = arena, .target = target};
    Translation translation = {module, arena, target, options, acc->unit->diagnostics, false, options->is_quiet};
    lower_unit(&translation, acc);
    if (translation.has_failed)
        return NULL;
    summarise_routines(module);
    ir_verify(module, FORM_LOOP, "lower_unit");
    if (options->loop_form_dump)
        ir_dump(module, options->loop_form_dump);
    for (int i = 0; i < COUNT_OF(passes); i++) {
        run_pass(&translation, &passes[i], i + 1 == COUNT_OF(passes));
        if (translation.has_failed)
            return NULL;
    }
    if (options->kernel_form_dump)
        ir_dump(module, options->kernel_form_dump);
    return module;
}
