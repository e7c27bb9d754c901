/* The host's run of a region. It takes place in a child process, so that whatever the region does, the program sees
 * none of it: no store, no output and no crash. */
#ifndef ACCC_RUNTIME_CORE_COMPARE_REFERENCE_H
#define ACCC_RUNTIME_CORE_COMPARE_REFERENCE_H

#include "runtime/core/compare/snapshot.h"

#include <sys/types.h>

/* Starts a run on the calling thread's copy, which leaves its results in the snapshot's references. Returns -1 if it
 * cannot. */
pid_t reference_start(const Snapshot *snapshot, Run *local, int region);
/* Waits for it. Returns NULL, or why there are no results. */
const char *reference_finish(const Snapshot *snapshot, pid_t child);

/* Whether the calling thread is forking for such a run, or is its child. It may then hold a device's lock. */
bool reference_is_forking(void);

#endif
