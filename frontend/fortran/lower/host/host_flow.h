/* Draws the outline of the host code (xcodeml/host_flow.h). What it cannot resolve may observe, and is no error. */
#ifndef ACCC_FRONTEND_FORTRAN_LOWER_HOST_HOST_FLOW_H
#define ACCC_FRONTEND_FORTRAN_LOWER_HOST_HOST_FLOW_H

#include "frontend/fortran/lower/program.h"

/* It comes after all lowering, since resolving a name may declare it. */
void fl_outline_host_flow(Unit *unit, const FFile *file, bool has_openmp);

#endif
