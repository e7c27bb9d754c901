/* Stands in for the Fortran rewriter until it is part of the build. */
#ifndef ACCC_FRONTEND_DRIVER_FORTRAN_PENDING_H
#define ACCC_FRONTEND_DRIVER_FORTRAN_PENDING_H

#include "translator/acc/acc_unit.h"
#include "xcodeml/support/buffer.h"

typedef struct Sidecar {
    const char *file_name, *text;
} Sidecar;

typedef LIST(Sidecar) SidecarList;

void rewrite_fortran_host(const AccUnit *acc, Buffer *text, Buffer *companion, SidecarList *sidecars);

#endif
