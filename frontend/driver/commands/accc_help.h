/* accc --help. The manual page and the completions are made from it. */
#ifndef ACCC_FRONTEND_DRIVER_COMMANDS_ACCC_HELP_H
#define ACCC_FRONTEND_DRIVER_COMMANDS_ACCC_HELP_H

#include "xcodeml/support/arena.h"

const char *accc_help(Arena *arena);

#endif
