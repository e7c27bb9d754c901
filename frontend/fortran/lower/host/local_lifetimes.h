/* A device copy must not outlive a local variable: the next procedure's variables get its address, and would be taken
 * for present. Programs often leave the exit data out, since some compilers keep local arrays off the stack. */
#ifndef ACCC_FRONTEND_FORTRAN_LOWER_HOST_LOCAL_LIFETIMES_H
#define ACCC_FRONTEND_FORTRAN_LOWER_HOST_LOCAL_LIFETIMES_H

#include "frontend/fortran/lower/program.h"

/* Emits, for the end of the procedure, the removal of the locals that it gives to enter data or to a routine like it.
 */
void fl_end_local_lifetimes(FLowering *l);

#endif
