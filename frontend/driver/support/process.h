/* Running other programs. */
#ifndef ACCC_FRONTEND_DRIVER_SUPPORT_PROCESS_H
#define ACCC_FRONTEND_DRIVER_SUPPORT_PROCESS_H

#include "xcodeml/support/buffer.h"
#include "xcodeml/support/diagnostics.h"

/* What to use in place of the standard streams. NULL leaves a stream as it is. */
typedef struct Redirections {
    const char *input, *output, *errors; /* Files. */
    /* These are appended to. They pass through no file system, so a full disk cannot swallow the message about it. */
    Buffer *held_output, *held_errors;
} Redirections;

/* Returns the exit status. A program that cannot be started or that a signal ends is reported, and gives 1. */
int process_run(Diagnostics *diagnostics, StringList command, Redirections redirections);

/* Becomes the command. Returns only after reporting that it could not be started. */
void process_replace(Diagnostics *diagnostics, StringList command);

#endif
