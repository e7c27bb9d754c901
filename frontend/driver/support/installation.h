/* Where accc's own files and the host compiler are. */
#ifndef ACCC_FRONTEND_DRIVER_SUPPORT_INSTALLATION_H
#define ACCC_FRONTEND_DRIVER_SUPPORT_INSTALLATION_H

#include "xcodeml/support/diagnostics.h"

typedef struct Installation {
    const char *bin_dir, *include_dir, *library_dir;
    StringList host_compiler; /* The words of ACCC_CC, or else cc. Never accc itself. */
    /* How many accc are among the callers. A host compiler may be a wrapper around accc, as mpicc is under
     * OMPI_CC=accc. What arrives then is already translated, and the compilers found here are real ones. */
    int nesting;
} Installation;

/* Goes by the running program's own path, so an installed tree may be moved. Returns false after reporting an error. */
bool installation_find(Diagnostics *diagnostics, Installation *installation);

/* The words of ACCC_FC, or else gfortran. Returns false after reporting that there is none. */
bool installation_find_fortran(Diagnostics *diagnostics, const Installation *installation, StringList *compiler);

/* Lets an accc that the host compiler starts know that it is nested. Call it once, before running that compiler. */
void installation_mark_nesting(void);

#endif
