#include "frontend/driver/link/linker.h"

#include "frontend/driver/host/mpi.h"

#include <string.h>

/* As needed, so that a program that does not call the runtime does not depend on it. */
#define AS_NEEDED "-Wl,--push-state,--as-needed,-Bdynamic"
#define ALWAYS_NEEDED "-Wl,--push-state,--no-as-needed,-Bdynamic"
#define AS_BEFORE "-Wl,--pop-state"

StringList linker_libraries(const Driver *driver) {
    Arena *arena = driver->arena;
    const char *folder = driver->installation->library_dir;
    StringList words = {0};
    if (driver->options->kernels.is_checked)
        words_add(arena, &words, WORDS(arena_format(arena, "@%s/libaccc_hooks.options", folder), "-laccc_hooks"));
    LIST_PUSH(arena, words, arena_format(arena, "-L%s", folder));
    if (strchr(folder, ','))
        words_add(arena, &words, WORDS("-Xlinker", "-rpath", "-Xlinker", folder));
    else
        LIST_PUSH(arena, words, arena_format(arena, "-Wl,-rpath,%s", folder));
    LIST_PUSH(arena, words, AS_NEEDED);
    if (driver->options->has_xmp) {
        LIST_PUSH(arena, words, "-laccc_xmp");
        words_add(arena, &words, mpi_link_options(arena, driver->options->uses_fortran));
    }
    words_add(arena, &words, WORDS("-laccc", "-lm", AS_BEFORE));
    return words;
}

bool linker_is_static(const Options *options) {
    return options_find(options, WORDS("-static", "-static-pie")) != NULL;
}

static bool asks_for_library(const Argument *argument, const char *name) {
    const char *library = word_matches(argument->word, "-l*") ? argument_value(argument, "-l") : NULL;
    return library && strcmp(library, name) == 0;
}

static bool is_libgomp(const Argument *argument) {
    return asks_for_library(argument, "gomp") || (argument->input && strstr(argument->word, "libgomp."));
}

static bool compiles_sources(const Options *options) {
    LIST_FOR (input, options->inputs)
        if (!input->object && input_is_preprocessed_by_host(input))
            return true;
    return false;
}

bool linker_run(const Driver *driver, StringList first, const char *output, Buffer *messages) {
    const Options *options = driver->options;
    bool adds_runtime =
        !linker_is_static(options) && !options_find(options, WORDS("-r", "-nostdlib", "-nodefaultlibs"));
    unsigned roles = ROLE_ANY & ~(ROLE_OUTPUT | ROLE_FORTRAN | ROLE_MODULE_FOLDER);
    Command command = command_new_for_all_inputs(driver);
    if (compiles_sources(options)) {
        command_keep_colors(&command);
        command_add_openacc(&command);
    } else {
        roles &= ~(ROLE_DEPENDENCY | ROLE_FORCED_INCLUDE);
    }
    command_add(&command, first);
    /* It has an MPI_Init of its own, which must be found before that of any MPI that the user names. */
    if (adds_runtime && options->has_xmp)
        command_add(&command, WORDS(ALWAYS_NEEDED, "-laccc_xmp", AS_BEFORE));
    LIST_FOR (argument, options->arguments) {
        /* libgomp has acc_ routines of its own, which must not be found first. */
        if (adds_runtime && is_libgomp(&argument))
            command_add(&command, WORDS(AS_NEEDED, "-laccc", AS_BEFORE));
        /* The runtime writes the profile, also of a program that calls only PZCL. */
        if (adds_runtime && asks_for_library(&argument, "pzcl"))
            command_add(&command, WORDS(ALWAYS_NEEDED, "-laccc", AS_BEFORE));
        if (argument.role & roles)
            command_add_argument(&command, &argument);
    }
    if (adds_runtime)
        command_add(&command, linker_libraries(driver));
    if (output)
        command_add(&command, WORDS("-o", output));
    command_hold_messages(&command, messages);
    return command_run(&command);
}
