/* The accc command that builds a candidate where there is no --build. */
#ifndef ACCC_FRONTEND_TUNE_MEASURE_COMPILATION_H
#define ACCC_FRONTEND_TUNE_MEASURE_COMPILATION_H

#include "frontend/driver/driver.h"
#include "frontend/tune/command/settings.h"

typedef struct Compilation {
    StringList before, after;  /* The words on either side of the candidate's path. */
    const char *module_folder; /* Has the modules of the Fortran files in `before`. NULL for C. */
    bool writes_modules;
} Compilation;

/* `words` are those that the driver's options were read from. The tuned file is named first even if it uses the modules
 * of other files, so the Fortran files that compile without it are moved ahead of it. */
Compilation compilation_plan(const Driver *driver, StringList words);

/* Shows the host compiler's errors in the tuned file, under the user's name for it. Our front ends pass over host code
 * that they do not understand, and would count the loops of what is left. */
bool compilation_check_source(const Driver *driver, const Compilation *compilation, const Settings *settings);

/* Everything that it writes goes to `folder`. */
StringList compilation_command(Arena *arena, const Compilation *compilation, const char *folder, const char *source,
                               const char *program);

#endif
