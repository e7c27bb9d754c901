/* What accc knows of the options of GCC and Clang: which step of the work each belongs to. */
#ifndef ACCC_FRONTEND_DRIVER_OPTIONS_ROLES_H
#define ACCC_FRONTEND_DRIVER_OPTIONS_ROLES_H

#include "xcodeml/support/arena.h"

#include <stdbool.h>

/* Each is a bit, so that a step can name the set that it takes. */
typedef enum Role {
    ROLE_GENERAL = 1 << 0, /* Also every option that accc does not know. */
    ROLE_MACRO = 1 << 1,
    ROLE_FORCED_INCLUDE = 1 << 2,
    ROLE_DEPENDENCY = 1 << 3,
    ROLE_OPENMP = 1 << 4,
    ROLE_LISTING = 1 << 5, /* Changes what the preprocessor prints, and nothing about the program. */
    ROLE_LINK = 1 << 6,
    ROLE_STAGE = 1 << 7,
    ROLE_OUTPUT = 1 << 8,
    ROLE_QUERY = 1 << 9,
    ROLE_LANGUAGE = 1 << 10,
    ROLE_INPUT = 1 << 11,
    ROLE_FORTRAN = 1 << 12, /* A C compiler would warn of it, or refuse it. */
    ROLE_MODULE_FOLDER = 1 << 13,
    ROLE_ANY = (1 << 14) - 1,
} Role;

Role role_of_option(const char *option);
bool option_takes_next_word(const char *option);

/* "-o" for "--output", "-ofile" for "--output=file", and so on. Other words come back as they are. */
const char *option_short_spelling(Arena *arena, const char *word);

#endif
