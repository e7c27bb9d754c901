#include "frontend/driver/link/libraries.h"

#include "frontend/driver/host/mpi.h"

#include <string.h>

/* As needed, so that a program that does not call the runtime does not depend on it. */
#define AS_NEEDED "-Wl,--push-state,--as-needed,-Bdynamic"
#define ALWAYS_NEEDED "-Wl,--push-state,--no-as-needed,-Bdynamic"
#define WHOLE_ARCHIVES "-Wl,--push-state,--whole-archive"
#define AS_BEFORE "-Wl,--pop-state"

static bool asks_for_library(const Argument *argument, StringList names) {
    return word_matches(argument->word, "-l*") && words_contain(names, argument_value(argument, "-l"));
}

static bool is_libgomp(const Argument *argument) {
    return asks_for_library(argument, WORDS("gomp")) || (argument->input && strstr(argument->word, "libgomp."));
}

static const char *static_runtime_obstacle(const Options *options) {
    if (options->kernels.is_checked)
        return "-fsanitize=acc: the checks tell the program's code from the runtime's by its file";
    if (options_find(options, WORDS("-shared")))
        return "-shared: a process has one runtime, so give it to the link of the program";
    const Argument *linker = options_find(options, WORDS("-fuse-ld=*"));
    if (linker && strcmp(linker->word, "-fuse-ld=gold") == 0)
        return "-fuse-ld=gold: that linker cannot give a program the runtime's name";
    LIST_FOR (argument, options->arguments)
        if (asks_for_library(&argument, WORDS("pzcl", "mncore")))
            return "-lpzcl or -lmncore: there are only shared forms of these";
    return NULL;
}

bool check_static_runtime(const Driver *driver) {
    const char *obstacle = driver->options->has_static_runtime ? static_runtime_obstacle(driver->options) : NULL;
    if (obstacle)
        diag_error(driver->diagnostics, (Location){0}, "-static-libaccc cannot be used with %s", obstacle);
    return !obstacle;
}

/* -Wl would split a path at its commas. */
static void add_linker_path(Arena *arena, StringList *words, const char *option, const char *path) {
    if (strchr(path, ','))
        words_add(arena, words, WORDS("-Xlinker", option, "-Xlinker", path));
    else
        LIST_PUSH(arena, *words, arena_format(arena, "-Wl,%s,%s", option, path));
}

static void add_shared_runtime(const Driver *driver, StringList *words) {
    add_linker_path(driver->arena, words, "-rpath", driver->installation->library_dir);
    LIST_PUSH(driver->arena, *words, AS_NEEDED);
    if (driver->options->has_xmp)
        LIST_PUSH(driver->arena, *words, "-laccc_xmp");
    LIST_PUSH(driver->arena, *words, "-laccc");
}

/* The program takes the shared runtime's name and exports its functions. So the loader gives this copy to any library
 * with directives, and the process still has one present table. */
static void add_static_runtime(const Driver *driver, StringList *words) {
    Arena *arena = driver->arena;
    add_linker_path(arena, words, "--dynamic-list",
                    arena_format(arena, "%s/libaccc_static.exports", driver->installation->library_dir));
    words_add(arena, words, WORDS("-Wl,-soname," RUNTIME_LIBRARY, WHOLE_ARCHIVES, "-laccc_static"));
    if (driver->options->has_xmp)
        LIST_PUSH(arena, *words, "-laccc_xmp_static");
    words_add(arena, words, WORDS(AS_BEFORE, AS_NEEDED, "-lpthread", "-ldl"));
}

StringList runtime_libraries(const Driver *driver) {
    Arena *arena = driver->arena;
    const Options *options = driver->options;
    const char *folder = driver->installation->library_dir;
    StringList words = {0};
    if (options->kernels.is_checked)
        words_add(arena, &words, WORDS(arena_format(arena, "@%s/libaccc_hooks.options", folder), "-laccc_hooks"));
    LIST_PUSH(arena, words, arena_format(arena, "-L%s", folder));
    (options->has_static_runtime ? add_static_runtime : add_shared_runtime)(driver, &words);
    if (options->has_xmp)
        words_add(arena, &words, mpi_link_options(arena, options->uses_fortran));
    words_add(arena, &words, WORDS("-lm", AS_BEFORE));
    return words;
}

static void add_arguments_for_shared_runtime(Command *command, unsigned roles) {
    const Options *options = command->driver->options;
    /* It has an MPI_Init of its own, which must be found before that of any MPI that the user names. */
    if (options->has_xmp)
        command_add(command, WORDS(ALWAYS_NEEDED, "-laccc_xmp", AS_BEFORE));
    LIST_FOR (argument, options->arguments) {
        /* libgomp has acc_ routines of its own, which must not be found first. */
        if (is_libgomp(&argument))
            command_add(command, WORDS(AS_NEEDED, "-laccc", AS_BEFORE));
        /* The runtime writes the profile, also of a program that calls only PZCL. */
        if (asks_for_library(&argument, WORDS("pzcl")))
            command_add(command, WORDS(ALWAYS_NEEDED, "-laccc", AS_BEFORE));
        if (argument.role & roles)
            command_add_argument(command, &argument);
    }
}

/* What the program itself defines hides any shared library's functions, whatever the order. */
static void add_arguments_for_static_runtime(Command *command, unsigned roles) {
    LIST_FOR (argument, command->driver->options->arguments)
        if ((argument.role & roles) && !asks_for_library(&argument, WORDS("accc", "accc_xmp")))
            command_add_argument(command, &argument);
}

void command_add_arguments_and_runtime(Command *command, unsigned roles) {
    if (command->driver->options->has_static_runtime)
        add_arguments_for_static_runtime(command, roles);
    else
        add_arguments_for_shared_runtime(command, roles);
    command_add(command, runtime_libraries(command->driver));
}
