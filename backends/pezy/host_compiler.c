#include "backends/pezy/host_compiler.h"

#include "xcodeml/support/errand.h"

#include <string.h>

struct CompilerRun {
    const PzclJob *job;
    StringList command;
    const char *output, *log;
    Errand *errand; /* NULL if the source could not be written. */
};

/* Makefiles for the SDK name a standard of C++ for every kernel. */
static bool applies_to(const char *option, ModuleLanguage language) {
    static const char standard[] = "-std=";
    return strncmp(option, standard, strlen(standard)) != 0 ||
           language == (strstr(option, "++") ? MODULE_IN_CPLUSPLUS : MODULE_IN_C);
}

ModuleSource compiler_source(const PzclJob *job, ModuleLanguage language, const char *text, const char *level) {
    ModuleSource source = {.text = text, .language = language};
    LIST_PUSH(job->toolchain->arena, source.options, level);
    LIST_FOR (option, job->code_options)
        if (applies_to(option, language))
            LIST_PUSH(job->toolchain->arena, source.options, option);
    return source;
}

/* It is no error yet if the compiler refuses the text, so the result is a byte that says whether it took it. */
static bool run_command(void *state, Buffer *result) {
    const CompilerRun *run = state;
    Toolchain *toolchain = run->job->toolchain;
    int errors_before = toolchain->diagnostics->error_count;
    buffer_putc(result, (char)run->job->run_logged(toolchain, run->command, run->log));
    return toolchain->diagnostics->error_count == errors_before;
}

CompilerRun *compiler_start(const PzclJob *job, const ModuleSource *source, ModuleStage stage) {
    Toolchain *toolchain = job->toolchain;
    CompilerRun *run = ARENA_NEW(toolchain->arena, CompilerRun);
    *run = (CompilerRun){.job = job, .log = toolchain->temporary_path(toolchain, "messages.txt")};
    const char *input = module_write_source(toolchain, source);
    if (!input)
        return run;
    run->output = stage == MODULE_CHECK ? NULL : toolchain->temporary_path(toolchain, "output");
    run->command = module_command(toolchain, source, stage, input, run->output);
    run->errand = errand_start(toolchain->diagnostics, run_command, run);
    return run;
}

CompilerResult compiler_finish(CompilerRun *run) {
    Toolchain *toolchain = run->job->toolchain;
    CompilerResult result = {.output = buffer_new(toolchain->arena), .messages = buffer_new(toolchain->arena)};
    Buffer verdict = buffer_new(toolchain->arena);
    bool succeeded = run->errand && errand_finish(run->errand, &verdict) && verdict.bytes[0];
    result.succeeded = buffer_read_file(&result.messages, run->log) && succeeded &&
                       (!run->output || toolchain_read_output(toolchain, run->output, &result.output));
    return result;
}
