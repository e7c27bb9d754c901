/* Work that is tidied up after, whether it succeeds, crashes, is interrupted or is killed.
 *
 *     the command -> the keeper -> the worker -> compilers
 *
 * The keeper stands outside the command's process group and has another name, so it outlives a SIGKILL for either. In
 * gdb, `set follow-fork-mode child` until the work is reached, and `parent` from there on. */
#ifndef ACCC_FRONTEND_DRIVER_SUPPORT_KEEPER_H
#define ACCC_FRONTEND_DRIVER_SUPPORT_KEEPER_H

#include "xcodeml/support/diagnostics.h"

#include <sys/types.h>

typedef struct KeptWork {
    bool (*set_up)(void *state); /* In the keeper. Returns false after reporting an error. */
    int (*work)(void *state);    /* In the worker. Returns the exit status. */
    /* In the keeper. If the work has failed, the compilers that the worker started have been ended by then. */
    void (*tidy_up)(void *state, pid_t worker);
    void *state;
} KeptWork;

/* Returns the worker's exit status, or dies of the signal that ended it. */
int keeper_run(Diagnostics *diagnostics, KeptWork kept);

#endif
