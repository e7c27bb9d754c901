#include "frontend/driver/host/tracking.h"

#include "frontend/driver/host/facts.h"

/* A sanitizer that the host compilers refuse to combine with those hooks, or that needs them itself; or NULL. */
static const char *rival_sanitizer(const Driver *driver) {
    const char *rival = NULL;
    LIST_FOR (argument, driver->options->arguments) {
        const char *on = word_after(argument.word, "-fsanitize="), *off = word_after(argument.word, "-fno-sanitize=");
        StringList names = words_split_at(driver->arena, on ? on : off ? off : "", ",");
        LIST_FOR (name, names) {
            if (on && words_contain(WORDS("address", "hwaddress", "leak", "memory", "thread"), name))
                rival = name;
            else if (off && rival && words_contain(WORDS("all", rival), name))
                rival = NULL;
        }
    }
    return rival;
}

/* GCC warns of fences that its own runtime would not understand. */
static void add_gcc_options(Command *command) {
    command_add(command, WORDS("-Wno-tsan"));
#ifdef __x86_64__
    command_add(command, WORDS("-mstringop-strategy=libcall"));
#endif
}

/* An access that the compiler expands in line after it has placed the hooks would go unseen. */
static void keep_library_calls(Command *command) {
    const Driver *driver = command->driver;
    if (!command->is_fortran)
        command_add(command, WORDS("-fno-builtin-memcpy", "-fno-builtin-memmove", "-fno-builtin-memset",
                                   "-fno-builtin-memcmp", "-fno-builtin-strcpy", "-fno-builtin-strcmp"));
    if (!command->is_fortran && host_learn_facts(driver) && host_is_clang(driver))
        command_add(command, WORDS("-mllvm", "-tsan-instrument-read-before-write"));
    else
        add_gcc_options(command);
}

void command_add_tracking(Command *command) {
    const Driver *driver = command->driver;
    if (!driver->options->kernels.is_checked)
        return;
    /* Reports take the host's lines from the debugging information. */
    if (!driver->options->kernels.debug)
        command_add(command, WORDS("-g1"));
    const char *rival = rival_sanitizer(driver);
    if (rival) {
        diag_warning(driver->diagnostics, (Location){0},
                     "beside -fsanitize=%s, -fsanitize=acc does not see the loads and stores of host code", rival);
        return;
    }
    /* The frames tell the runtime where the stack's data ends. With -flto, the hooks would be placed by the link. */
    command_add(command, WORDS("-fsanitize=thread", "-U__SANITIZE_THREAD__", "-fno-omit-frame-pointer",
                               "-fno-optimize-sibling-calls", "-fno-lto"));
    keep_library_calls(command);
}
