/* Where accc's own files and the host compiler are. */
#ifndef ACCC_FRONTEND_DRIVER_SUPPORT_INSTALLATION_H
#define ACCC_FRONTEND_DRIVER_SUPPORT_INSTALLATION_H

#include "xcodeml/support/diagnostics.h"

#define RUNTIME_LIBRARY "libaccc.so.1"

typedef struct Installation {
    const char *bin_dir, *include_dir, *library_dir;
    StringList host_compiler; /* The words of ACCC_CC, or else cc. Never accc itself. */
    /* How many accc are among the callers. A host compiler may be a wrapper around accc, as mpicc is under
     * OMPI_CC=accc. What arrives then is already translated, and the compilers found here are real ones. */
    int nesting;
} Installation;

/* These return NULL, or an obstacle: what is missing, and what to install. */

/* Fills in all but the host compiler. It goes by the running program's own path, so an installed tree may be moved. */
const char *installation_locate(Arena *arena, Installation *installation);
const char *installation_find_c(Arena *arena, Installation *installation);
/* The words of ACCC_FC, or else gfortran. */
const char *installation_find_fortran(Arena *arena, const Installation *installation, StringList *compiler);
/* Our own Fortran modules. */
const char *installation_find_modules(Arena *arena, const Installation *installation);

/* Reports it as an error, if there is one. */
bool check_no_obstacle(Diagnostics *diagnostics, const char *obstacle);

/* Fills in all of it. Returns false after reporting an error. */
bool installation_find(Diagnostics *diagnostics, Installation *installation);

/* Lets an accc that the host compiler starts know that it is nested. Call it once, before running that compiler. */
void installation_mark_nesting(void);

#endif
