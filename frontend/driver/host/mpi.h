/* The MPI that the XcalableMP runtime was built with, which programs must use too. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_MPI_H
#define ACCC_FRONTEND_DRIVER_HOST_MPI_H

#include "frontend/driver/support/installation.h"

/* Returns NULL, or what to install. */
const char *mpi_obstacle(Arena *arena, const Installation *installation);

StringList mpi_compile_options(Arena *arena, bool is_fortran);
StringList mpi_link_options(Arena *arena, bool has_fortran);

#endif
