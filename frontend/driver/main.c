/* The accc command: cc, with OpenACC. */
#include "frontend/driver/compile.h"
#include "frontend/driver/emit.h"
#include "frontend/driver/host/untouched.h"
#include "frontend/driver/link/link.h"
#include "frontend/driver/link/linker.h"
#include "frontend/driver/load.h"

#include <stdio.h>

static const char help[] =
    "Usage: accc [options] file...\n"
    "Compiles and links C with OpenACC directives. Options not listed here go to the host compiler.\n"
    "\n"
    "  -target=T[,T...]  host, cuda, opencl or pezy. Default: $ACCC_TARGET, else auto\n"
    "  -Minfo            Say what was done with each region and loop, or why not\n"
    "  -fno-acc-OPT      Turn one optimisation off\n"
    "  -fno-openacc      Ignore all directives\n"
    "  -Werror=accc      Make accc's own warnings errors\n"
    "  --emit=STAGE      Write xcodeml, host, loops, kernels or device as text, and stop\n"
    "  --print-libs      Print the libraries for a link that another driver does\n"
    "  --device-link     Make the object that such a link needs when kernels call other files\n"
    "\n"
    "The OpenACC options of GCC and of NVIDIA's compilers are accepted too.\n"
    "ACCC_CC names the host compiler, GCC or Clang. Default: cc\n";

/* Like cc, goes on to the other files after an error. */
static bool compile_inputs(const Driver *driver) {
    bool are_all_good = true;
    LIST_FOR (input, driver->options->inputs) {
        Arena arena = {0};
        Driver for_file = *driver;
        for_file.arena = &arena;
        driver->diagnostics->error_count = 0;
        are_all_good &= compile_input(&for_file, input);
        arena_free(&arena);
    }
    return are_all_good;
}

static bool compile_and_link(const Driver *driver) {
    workspace_begin_output(driver->workspace, options_link_output(driver->options));
    bool is_linked = compile_inputs(driver) &&
                     (driver->options->stage == STAGE_LINK ? link_program(driver) : link_device_code(driver));
    return workspace_end_output(driver->workspace, is_linked);
}

static bool hand_over(const Driver *driver) {
    if (!run_untouched(driver))
        return false;
    /* Last, since build systems take the first line for the compiler whose options they must use. */
    if (options_find(driver->options, WORDS("--version")))
        puts("accc " ACCC_VERSION " (OpenACC 3.3), with the compiler above for host code");
    return true;
}

static bool run_stage(const Driver *driver) {
    switch (driver->options->stage) {
    case STAGE_LINK:
    case STAGE_DEVICE_LINK:
        return copy_streamed_inputs(driver) && compile_and_link(driver);
    case STAGE_OBJECT:
    case STAGE_ASSEMBLY:
    case STAGE_SYNTAX:
        return copy_streamed_inputs(driver) && compile_inputs(driver);
    case STAGE_PREPROCESS:
        return copy_streamed_inputs(driver) && run_untouched(driver);
    case STAGE_EMIT:
        return copy_streamed_inputs(driver) && emit_stage(driver);
    case STAGE_UNTOUCHED:
        return hand_over(driver);
    case STAGE_PRINT_LIBS:
        return puts(words_join_quoted(driver->arena, linker_libraries(driver->arena, driver->installation))) >= 0;
    case STAGE_HELP:
        return fputs(help, stdout) >= 0;
    }
    return false;
}

static int work(Workspace *workspace, void *state) {
    Driver *driver = state;
    driver->workspace = workspace;
    return run_stage(driver) ? 0 : 1;
}

static int run(Diagnostics *diagnostics, StringList words) {
    Installation installation;
    if (!installation_find(diagnostics, &installation))
        return 1;
    installation_mark_nesting();
    if (installation.is_nested) {
        words_add(diagnostics->arena, &installation.host_compiler, words);
        process_replace(diagnostics, installation.host_compiler);
        return 1;
    }
    Options options;
    if (!options_parse(diagnostics, words, &options))
        return 1;
    Driver driver = {.arena = diagnostics->arena,
                     .diagnostics = diagnostics,
                     .options = &options,
                     .installation = &installation,
                     .host = &(HostFacts){0}};
    return workspace_run(diagnostics, work, &driver);
}

int main(int argc, char **argv) {
    Arena arena = {0};
    int status =
        run(&(Diagnostics){.arena = &arena}, (StringList){.items = (const char **)argv + 1, .count = argc - 1});
    arena_free(&arena);
    return status;
}
