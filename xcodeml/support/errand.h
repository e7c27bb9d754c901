/* Work that goes on in a child process while its parent does something else. What it changes in memory is lost, and
 * its messages wait until it is finished, so that they come in the same order on every run. */
#ifndef ACCC_XCODEML_SUPPORT_ERRAND_H
#define ACCC_XCODEML_SUPPORT_ERRAND_H

#include "xcodeml/support/buffer.h"
#include "xcodeml/support/diagnostics.h"

/* Returns false after reporting an error. */
typedef bool ErrandWork(void *state, Buffer *result);

typedef struct Errand Errand;

/* Where no process can be started, errand_finish does the work, so `state` must last until then. */
Errand *errand_start(Diagnostics *diagnostics, ErrandWork *work, void *state);

/* Each errand ends with one of these. The first shows its messages, and returns what the work returned. Its
 * `result` may be NULL. */
bool errand_finish(Errand *errand, Buffer *result);
/* Hands the messages over instead, and counts no error. It fails where no process could be started. */
bool errand_overhear(Errand *errand, Buffer *result, Buffer *messages);
void errand_discard(Errand *errand);

#endif
