/* Indented preprocessor lines in Fortran. Other OpenACC compilers obey them, but gfortran's cpp wants '#' in column 1.
 */
#ifndef ACCC_FRONTEND_DRIVER_HOST_INDENTED_LINES_H
#define ACCC_FRONTEND_DRIVER_HOST_INDENTED_LINES_H

#include "frontend/driver/host/command.h"

/* As command_add_input, but a file that has such lines is replaced by a copy in which they start in column 1. Sets
 * `*path_read` to the path that the compiler is given. */
bool command_add_unindented(Command *command, const Input *input, const char **path_read);

#endif
