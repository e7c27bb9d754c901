/* The accc and accfc commands: cc and gfortran, with OpenACC. */
#include "frontend/driver/compile/compile.h"
#include "frontend/driver/compile/emit.h"
#include "frontend/driver/compile/streams.h"
#include "frontend/driver/host/mpi.h"
#include "frontend/driver/host/untouched.h"
#include "frontend/driver/link/link.h"
#include "frontend/driver/link/linker.h"
#include "frontend/driver/support/files.h"

#include <stdio.h>
#include <string.h>

static const char help[] =
    "Usage: accc [options] file...\n"
    "       accfc [options] file...\n"
    "Compiles and links C and Fortran with OpenACC directives. accfc always links the Fortran libraries.\n"
    "Options not listed here go to the host compiler.\n"
    "\n"
    "  -target=T[,T...]  host, cuda, opencl, pezy or mncore. Default: $ACCC_TARGET, else auto\n"
    "  -Minfo            Say what was done with each region and loop, or why not\n"
    "  -fsanitize=acc    Build a program that finds the mistakes in its directives while it runs\n"
    "  -fno-acc-OPT      Turn one optimisation off\n"
    "  -fno-openacc      Ignore all directives\n"
    "  -fxmp             Also translate XcalableMP directives, and link MPI\n"
    "  -Werror=accc      Make accc's own warnings errors\n"
    "  --emit=STAGE      Write xmp, xcodeml, host, loops, kernels or device as text, and stop\n"
    "  --print-libs      Print the libraries for a link that another driver does\n"
    "  --device-link     Make the object that such a link needs when kernels call other files\n"
    "\n"
    "The OpenACC options of GCC and of NVIDIA's compilers are accepted too.\n"
    "ACCC_CC names the host compiler, GCC or Clang. Default: cc\n"
    "ACCC_FC names the one for Fortran. Default: gfortran\n";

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
        return puts(words_join_quoted(driver->arena, linker_libraries(driver))) >= 0;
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

/* accfc is a link to accc, and a user's link to either may be named after the compiler that it replaces. */
static bool names_fortran_compiler(const char *program) {
    const char *name = path_base_name(program);
    return strstr(name, "fortran") || word_matches_any(name, WORDS("accfc*", "f77", "f90", "f95", "pgf*"));
}

/* Returns only if it fails. */
static int pass_on(Diagnostics *diagnostics, const Installation *installation, bool is_accfc, StringList words) {
    StringList command = installation->host_compiler;
    if (is_accfc && !installation_find_fortran(diagnostics, installation, &command))
        return 1;
    words_add(diagnostics->arena, &command, words);
    process_replace(diagnostics, command);
    return 1;
}

static int run(Diagnostics *diagnostics, const char *program, StringList words) {
    Installation installation;
    if (!installation_find(diagnostics, &installation))
        return 1;
    installation_mark_nesting();
    bool is_accfc = names_fortran_compiler(program);
    if (installation.nesting > 0)
        return pass_on(diagnostics, &installation, is_accfc, words);
    Options options;
    if (!options_parse(diagnostics, is_accfc, words, &options))
        return 1;
    if (options.has_xmp && options.stage != STAGE_HELP && !mpi_check_installation(diagnostics, &installation))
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
    int status = run(&(Diagnostics){.arena = &arena}, argv[0],
                     (StringList){.items = (const char **)argv + 1, .count = argc - 1});
    arena_free(&arena);
    return status;
}
