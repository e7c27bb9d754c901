/* Where accc's own files and the host compiler are. */
#ifndef ACCC_FRONTEND_DRIVER_SUPPORT_INSTALLATION_H
#define ACCC_FRONTEND_DRIVER_SUPPORT_INSTALLATION_H

#include "xcodeml/support/diagnostics.h"

typedef struct Installation {
    const char *bin_dir, *include_dir, *library_dir;
    StringList host_compiler; /* The words of ACCC_CC, or else cc. Never accc itself. */
    /* A host compiler that accc ran is a wrapper around accc, as mpicc is under OMPI_CC=accc. What arrives is already
     * translated, and `host_compiler` is then a real compiler. */
    bool is_nested;
} Installation;

/* Goes by the running program's own path, so an installed tree may be moved. Returns false after reporting an error. */
bool installation_find(Diagnostics *diagnostics, Installation *installation);

/* Lets an accc that the host compiler starts know that it is nested. Call it once, before running that compiler. */
void installation_mark_nesting(void);

#endif
