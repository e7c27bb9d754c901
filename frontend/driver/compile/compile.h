/* Compiling one input. */
#ifndef ACCC_FRONTEND_DRIVER_COMPILE_H
#define ACCC_FRONTEND_DRIVER_COMPILE_H

#include "frontend/driver/driver.h"

/* Takes the input as far as -c, -S or -fsyntax-only says. Before a link, a Fortran file or one with directives gets its
 * `object`, and any other is left for the link command to compile. */
bool compile_input(const Driver *driver, Input *input);

#endif
