/* Where threads wait for each other, at every level. Threads are independent, so those that meet may have called the
 * barrier from different places. */
#ifndef ACCC_SIMULATORS_PEZY_BARRIERS_H
#define ACCC_SIMULATORS_PEZY_BARRIERS_H

#include "simulators/common/processor.h"
#include "simulators/pezy/parameters.h"

typedef struct Barrier {
    const AcccSimSite *site; /* Of the first to arrive. */
    int arrived;
    bool flushes;
    FiberQueue waiting;
} Barrier;

/* Starts zeroed, and must be zeroed again after a launch that failed. */
typedef struct Barriers {
    Barrier units[ACCC_PEZY_CHIP + 1][PEZY_CHIP_THREADS / PEZY_PE_THREADS]; /* By level. */
} Barriers;

/* The running thread calls these. */

_Noreturn void barriers_reject_level(SimProcessor *processor, const AcccSimSite *site, int level);
_Noreturn void barrier_reject_kind(const Barrier *barrier, SimProcessor *processor, const AcccSimSite *site);

/* Returns whether it was the last of the unit's threads. The others are then woken; otherwise it must wait. */
static inline bool barrier_arrive(Barrier *barrier, SimProcessor *processor, int thread_count, const AcccSimSite *site,
                                  bool flushes) {
    if (!barrier->arrived)
        *barrier = (Barrier){.site = site, .flushes = flushes};
    else if (barrier->flushes != flushes)
        barrier_reject_kind(barrier, processor, site);
    if (++barrier->arrived < thread_count)
        return false;
    barrier->arrived = 0;
    fiber_wake_first(&processor->team, &barrier->waiting);
    return true;
}

/* Appends the first barrier of each level that has threads waiting. */
void barriers_describe(const Barriers *barriers, int thread_count, SimError *error);

#endif
