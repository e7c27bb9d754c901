/* Times a launch or a copy for the profile. On a queue the device does the timing, so that nothing has to wait. A timed
 * simulator reports its own costs. */
#ifndef ACCC_RUNTIME_CORE_STOPWATCH_H
#define ACCC_RUNTIME_CORE_STOPWATCH_H

#include "runtime/core/operation.h"
#include "runtime/core/profile.h"

typedef struct Stopwatch {
    KernelRecord *kernel;
    void *fence;
    double seconds;
} Stopwatch;

double wall_seconds(void);
void *record_timed_fence(Operation *operation);

/* `operation` is NULL for a kernel on the host, and `kernel` for a copy. Both do nothing unless the profile is on. */
Stopwatch stopwatch_start(Operation *operation, KernelRecord *kernel);
void stopwatch_stop(Operation *operation, Stopwatch watch);

#endif
