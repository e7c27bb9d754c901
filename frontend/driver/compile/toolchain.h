/* What a command lends a backend for building device code. */
#ifndef ACCC_FRONTEND_DRIVER_COMPILE_TOOLCHAIN_H
#define ACCC_FRONTEND_DRIVER_COMPILE_TOOLCHAIN_H

#include "backends/backend.h"
#include "frontend/driver/support/installation.h"
#include "frontend/driver/support/workspace.h"

typedef struct LentToolchain {
    Toolchain toolchain; /* First, so that the hooks can find the rest. */
    Workspace *workspace;
} LentToolchain;

/* The source's path and the options are left for the caller to fill in. */
LentToolchain toolchain_lend(Arena *arena, Diagnostics *diagnostics, const Installation *installation,
                             Workspace *workspace);

#endif
