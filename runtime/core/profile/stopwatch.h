/* Times a launch or a copy for the profile. On a queue the device does the timing, so that nothing has to wait. A timed
 * simulator reports its own costs. */
#ifndef ACCC_RUNTIME_CORE_PROFILE_STOPWATCH_H
#define ACCC_RUNTIME_CORE_PROFILE_STOPWATCH_H

#include "runtime/core/queues/operation.h"

typedef struct Stopwatch {
    Activity activity;
    void *fence;
    double seconds; /* When it was started, on the wall clock. */
} Stopwatch;

void *record_timed_fence(Operation *operation);

/* `operation` is NULL for a kernel on the host. Both do nothing unless the profile is on. */
Stopwatch stopwatch_start(Operation *operation, Activity activity);
void stopwatch_stop(Operation *operation, Stopwatch watch);
/* For work that is neither a kernel nor a transfer of the user's data. */
Stopwatch stopwatch_start_upkeep(Operation *operation, const char *what);

/* Before the device is closed. */
void stopwatch_forget_clock(Context *context);

#endif
