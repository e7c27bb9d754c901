/* What every step of the accc command works with. */
#ifndef ACCC_FRONTEND_DRIVER_DRIVER_H
#define ACCC_FRONTEND_DRIVER_DRIVER_H

#include "frontend/driver/options/options.h"
#include "frontend/driver/support/installation.h"
#include "frontend/driver/support/workspace.h"

/* What the host compiler says of itself under the user's options. */
typedef struct HostFacts {
    const char *flavor; /* "gcc" or "clang"; NULL until it has been asked. */
    const char *predefines;
} HostFacts;

typedef struct Driver {
    Arena *arena; /* May last for one source file only. That of `diagnostics` lasts for the whole command. */
    Diagnostics *diagnostics;
    const Options *options;
    const Installation *installation;
    Workspace *workspace;
    HostFacts *host;
} Driver;

#endif
