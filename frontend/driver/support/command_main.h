/* The main function of a command that answers --help and --version itself. */
#ifndef ACCC_FRONTEND_DRIVER_SUPPORT_COMMAND_MAIN_H
#define ACCC_FRONTEND_DRIVER_SUPPORT_COMMAND_MAIN_H

#include "xcodeml/support/diagnostics.h"

typedef struct CommandInfo {
    const char *name;
    const char *help; /* It ends in the table of options. The manual page and the completions are made from it. */
    int (*run)(Diagnostics *diagnostics, StringList arguments); /* Returns the exit status. */
} CommandInfo;

int command_main(CommandInfo command, int argc, char **argv);

#endif
