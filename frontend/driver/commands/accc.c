/* The accc and accfc commands: cc and gfortran, with OpenACC. */
#include "frontend/driver/commands/accc_help.h"
#include "frontend/driver/commands/device_list.h"
#include "frontend/driver/compile/compile.h"
#include "frontend/driver/compile/emit.h"
#include "frontend/driver/compile/streams.h"
#include "frontend/driver/host/mpi.h"
#include "frontend/driver/host/untouched.h"
#include "frontend/driver/link/libraries.h"
#include "frontend/driver/link/link.h"
#include "frontend/driver/support/files.h"

#include <string.h>

#define VERSION_LINE "accc " ACCC_VERSION " (OpenACC 3.3)"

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

static bool preprocess(const Driver *driver) {
    workspace_begin_output(driver->workspace, driver->options->output ? driver->options->output : "-");
    return workspace_end_output(driver->workspace, run_untouched(driver));
}

static bool hand_over(const Driver *driver) {
    /* Our line comes last, since build systems take the first for the compiler whose options they must use. */
    return run_untouched(driver) &&
           (!options_find(driver->options, WORDS("--version")) ||
            file_print(driver->diagnostics, VERSION_LINE ", with the compiler above for host code\n"));
}

static bool print_libraries(const Driver *driver) {
    const char *words = words_join_quoted(driver->arena, runtime_libraries(driver));
    return check_static_runtime(driver) && file_print(driver->diagnostics, arena_format(driver->arena, "%s\n", words));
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
        return copy_streamed_inputs(driver) && preprocess(driver);
    case STAGE_EMIT:
        return copy_streamed_inputs(driver) && emit_stage(driver);
    case STAGE_UNTOUCHED:
        return hand_over(driver);
    case STAGE_PRINT_LIBS:
        return print_libraries(driver);
    case STAGE_LIST_DEVICES:
        return list_devices(driver);
    case STAGE_HELP:
        return file_print(driver->diagnostics, accc_help(driver->arena));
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
static int pass_on(Diagnostics *diagnostics, Installation *installation, bool is_accfc, StringList words) {
    Arena *arena = diagnostics->arena;
    StringList *command = &installation->host_compiler;
    if (!check_no_obstacle(diagnostics, is_accfc ? installation_find_fortran(arena, installation, command)
                                                 : installation_find_c(arena, installation)))
        return 1;
    words_add(arena, command, words);
    process_replace(diagnostics, *command);
    return 1;
}

static bool translates_fortran(const Options *options) {
    LIST_FOR (input, options->inputs)
        if (input->kind == INPUT_FORTRAN)
            return !options->ignores_directives || options->has_xmp;
    return false;
}

/* Finds the host compiler too. The version, the help and the list of devices are there for those who have none. */
static bool check_installation(Diagnostics *diagnostics, const Options *options, Installation *installation) {
    Arena *arena = diagnostics->arena;
    if (options->stage >= STAGE_LIST_DEVICES)
        return true;
    StringList fortran;
    const char *obstacle = installation_find_c(arena, installation);
    if (!obstacle && translates_fortran(options))
        obstacle = installation_find_modules(arena, installation);
    if (!obstacle && options->uses_fortran && options->stage != STAGE_PRINT_LIBS)
        obstacle = installation_find_fortran(arena, installation, &fortran);
    if (!obstacle && options->has_xmp)
        obstacle = mpi_obstacle(arena, installation);
    if (obstacle && options_find(options, WORDS("--version")))
        file_print(diagnostics, VERSION_LINE "\n");
    return check_no_obstacle(diagnostics, obstacle);
}

static int run(Diagnostics *diagnostics, const char *program, StringList words) {
    Installation installation;
    if (!check_no_obstacle(diagnostics, installation_locate(diagnostics->arena, &installation)))
        return 1;
    installation_mark_nesting();
    bool is_accfc = names_fortran_compiler(program);
    if (installation.nesting > 0)
        return pass_on(diagnostics, &installation, is_accfc, words);
    Options options;
    if (!options_parse(diagnostics, is_accfc, words, &options) ||
        !check_installation(diagnostics, &options, &installation))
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
