/* Handing work to the host compiler as the user asked for it. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_UNTOUCHED_H
#define ACCC_FRONTEND_DRIVER_HOST_UNTOUCHED_H

#include "frontend/driver/host/command.h"

/* The whole command line, for -E, -M and questions such as --version. */
bool run_untouched(const Driver *driver);

/* One input, under -c, -S or -fsyntax-only. */
bool compile_untouched(const Driver *driver, const Input *input);
void command_add_compilation(Command *command, const Input *input);

/* For a file that cannot wait for the link command, as a Fortran one: the files after it may need its modules. */
bool compile_for_link(const Driver *driver, const Input *input, const char *object);

#endif
