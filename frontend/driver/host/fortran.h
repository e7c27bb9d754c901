/* What gfortran does for a Fortran file with directives. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_FORTRAN_H
#define ACCC_FRONTEND_DRIVER_HOST_FORTRAN_H

#include "frontend/driver/host/command.h"
#include "frontend/fortran/fortran_frontend.h"

/* Reads the file, through cpp if it calls for that. `messages` is for the caller to show, as with host_preprocess. */
bool host_read_fortran(const Driver *driver, const Input *input, FortranSource *source, Buffer *messages);

/* Adds the folders that the compiler searches unasked: those of its own modules, and those that a wrapper such as
 * mpif90 adds. Asking takes a run of it, so this is for files that are to be parsed. */
void host_add_fortran_folders(const Driver *driver, FortranOptions *options);

/* As compile_c_code. It also writes the unit's modules. */
bool compile_fortran_code(const Driver *driver, const Unit *unit, const Buffer *code, const char *output);

/* Writes the file of -MD, if asked to. The input's own modules must be up to date. */
bool write_fortran_dependencies(const Driver *driver, const Input *input);

#endif
