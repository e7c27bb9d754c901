#include "frontend/driver/support/command_main.h"

#include "frontend/driver/support/files.h"
#include "frontend/driver/support/words.h"

#include <string.h>

/* What follows "--" is another program's. */
static bool has_option(StringList arguments, const char *option) {
    LIST_FOR (word, arguments)
        if (words_contain(WORDS("--", option), word))
            return strcmp(word, option) == 0;
    return false;
}

/* Our two rows line up with the first of the table. */
static const char *whole_help(Arena *arena, const char *help) {
    const char *option = strstr(help, "\n  -") + strlen("\n  "), *gap = strstr(option, "  ");
    int width = (int)(gap + strspn(gap, " ") - option);
    return arena_format(arena, "%s  %-*sPrint a summary of the options\n  %-*sPrint the version\n", help, width,
                        "--help", width, "--version");
}

static int answer(Diagnostics *diagnostics, CommandInfo command, StringList arguments) {
    if (has_option(arguments, "--help"))
        return !file_print(diagnostics, whole_help(diagnostics->arena, command.help));
    if (has_option(arguments, "--version"))
        return !file_print(diagnostics, arena_format(diagnostics->arena, "%s " ACCC_VERSION "\n", command.name));
    return command.run(diagnostics, arguments);
}

int command_main(CommandInfo command, int argc, char **argv) {
    Arena arena = {0};
    int status = answer(&(Diagnostics){.arena = &arena}, command,
                        (StringList){.items = (const char **)argv + 1, .count = argc - 1});
    arena_free(&arena);
    return status;
}
