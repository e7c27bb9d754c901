/* What gfortran's options and a file's name say about how to read it. */
#ifndef ACCC_FRONTEND_DRIVER_OPTIONS_FORTRAN_OPTIONS_H
#define ACCC_FRONTEND_DRIVER_OPTIONS_FORTRAN_OPTIONS_H

#include "frontend/driver/options/options.h"
#include "frontend/fortran/fortran_frontend.h"

bool fortran_is_preprocessed_with_cpp(const Options *options, const Input *input);

/* Where compiled modules are written. */
const char *fortran_module_folder(const Options *options);

/* `own_folder` holds the openacc module. */
FortranOptions fortran_options_read(Arena *arena, const Options *options, const Input *input, const char *own_folder);

#endif
