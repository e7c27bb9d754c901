/* Handing work to the host compiler as the user asked for it. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_UNTOUCHED_H
#define ACCC_FRONTEND_DRIVER_HOST_UNTOUCHED_H

#include "frontend/driver/host/command.h"

/* The whole command line, for -E, -M and questions such as --version. */
bool run_untouched(const Driver *driver);

/* One input, under -c, -S or -fsyntax-only. */
bool compile_untouched(const Driver *driver, const Input *input);

/* For a file that cannot wait for the link command, as a Fortran one: the files after it may need its modules. */
bool compile_for_link(const Driver *driver, const Input *input, const char *object);

/* Most C files have no directive, and preprocessing each to be sure would slow a build by a tenth. So a file that shows
 * none in its own text is compiled at once, and the headers that the compiler read are looked at afterwards. */
typedef struct Trial {
    bool has_run;       /* If so, and the file turns out to have no directive, the rest is its result. */
    bool is_conclusive; /* There is certainly no directive. */
    bool has_succeeded;
    Buffer messages; /* Not shown yet. */
} Trial;

Trial try_untouched(const Driver *driver, const Input *input);

#endif
