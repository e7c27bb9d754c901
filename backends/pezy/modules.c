#include "backends/pezy/modules.h"

#include "backends/pezy/hooks/call_sites.h"
#include "backends/pezy/hooks/local_casts.h"
#include "backends/pezy/host_compiler.h"

#include <string.h>

static Modules compile_both(const PzclJob *job, ModuleSource timed_source, ModuleSource fast_source,
                            ModuleStage stage) {
    CompilerRun *timed_run = compiler_start(job, &timed_source, stage);
    CompilerResult fast = compiler_finish(compiler_start(job, &fast_source, stage));
    CompilerResult timed = compiler_finish(timed_run);
    return (Modules){.succeeded = timed.succeeded && fast.succeeded,
                     .timed = timed.output,
                     .fast = fast.output,
                     .messages = timed.succeeded ? fast.messages : timed.messages};
}

static ModuleSource rewritten(const KernelSource *source, const char *text, const char *level) {
    ModuleSource module = compiler_source(source->job, source->language, text, level);
    module.kernels = &source->kernels;
    LIST_PUSH(source->job->toolchain->arena, module.options, "-w");
    return module;
}

bool instrument_source(const KernelSource *source, Buffer *timed, Buffer *fast, Obstacle *obstacle) {
    Toolchain *toolchain = source->job->toolchain;
    const Unit *unit = source->job->parse(toolchain, source->text);
    if (!unit || toolchain->diagnostics->error_count)
        return false;
    InstrumentOptions options = {.contracts_fma = toolchain->contracts_fma};
    LIST_FOR (kernel, source->kernels)
        LIST_PUSH(toolchain->arena, options.kernels, kernel.function);
    *obstacle = instrument_unit(unit, &options, timed, fast);
    return !obstacle->reason;
}

static ModuleSource instrumented(const KernelSource *source, const Buffer *text, const char *level) {
    ModuleSource module = rewritten(source, text->bytes, level);
    module.is_instrumented = true;
    /* A null pointer that passes through a temporary is only an int. */
    LIST_PUSH(text->arena, module.options, "-Wno-int-conversion");
    return module;
}

/* Together these passes take a third of GCC's time on instrumented code, and do little for its speed. */
static void leave_out_costly_passes(const KernelSource *source, ModuleSource *module) {
    static const char *const options[] = {"-fira-region=one", "-fno-tree-dominator-opts", "-fno-tree-pta",
                                          "-fno-ivopts", "-ftrack-macro-expansion=0"};
    if (strstr(source->text, "ACCC_SIM_IS_BUILT_BY_GCC"))
        for (int i = 0; i < COUNT_OF(options); i++)
            LIST_PUSH(source->job->toolchain->arena, module->options, options[i]);
}

Modules modules_instrument(const KernelSource *source, Obstacle *obstacle) {
    Buffer timed = buffer_new(source->job->toolchain->arena), fast = buffer_new(timed.arena);
    if (!instrument_source(source, &timed, &fast, obstacle))
        return (Modules){0};
    /* The level changes no count. Timed code spends its time in the machine, and -O2 would double the time to build. */
    ModuleSource timed_module = instrumented(source, &timed, "-Og"), fast_module = instrumented(source, &fast, "-O1");
    leave_out_costly_passes(source, &fast_module);
    Modules modules = compile_both(source->job, timed_module, fast_module, MODULE_BUILD);
    if (!modules.succeeded)
        obstacle->reason = "the host compiler refused the instrumented code";
    return modules;
}

static ModuleSource hooked(const KernelSource *source, bool is_timed) {
    Arena *arena = source->job->toolchain->arena;
    ModuleSource module =
        rewritten(source,
                  arena_format(arena, "%s\n#define ACCC_PZ_IS_TIMED %d\n#include <accc_sim/pezy_hooks.h>\n",
                               source->text, is_timed),
                  "-O2");
    if (!source->job->toolchain->debug)
        LIST_PUSH(arena, module.options, "-g1");
    if (is_timed && strstr(source->text, "ACCC_SIM_CAN_TRACE"))
        LIST_PUSH(arena, module.options, "-fsanitize-coverage=trace-pc");
    return module;
}

/* The assembler must not be asked for lines of its own. */
static ModuleSource with_call_sites(const Buffer *assembly) {
    Buffer text = buffer_new(assembly->arena);
    append_with_call_sites(&text, assembly->bytes);
    ModuleSource module = {.text = text.bytes, .language = MODULE_IN_ASSEMBLY, .is_instrumented = true};
    LIST_PUSH(text.arena, module.options, "-g0");
    return module;
}

Modules modules_hook(const KernelSource *source) {
    Modules modules = compile_both(source->job, hooked(source, true), hooked(source, false), MODULE_COMPILE);
    if (modules.succeeded)
        modules =
            compile_both(source->job, with_call_sites(&modules.timed), with_call_sites(&modules.fast), MODULE_BUILD);
    modules.is_rough = true;
    return modules;
}

Modules modules_hook_with_local_memory(const KernelSource *source) {
    Buffer text = buffer_new(source->job->toolchain->arena);
    append_with_local_casts(&text, source->text);
    KernelSource changed = *source;
    changed.text = text.bytes;
    return modules_hook(&changed);
}
