/* Finds missing flushes. All PEs work on one copy of memory here, so a program that lacks one would go on to give the
 * right answer, which on the chip it might not. */
#ifndef ACCC_SIMULATORS_PEZY_COHERENCE_H
#define ACCC_SIMULATORS_PEZY_COHERENCE_H

#include "simulators/common/processor.h"
#include "simulators/pezy/shadow.h"

#define OUT_OF_HOST_MEMORY "exhausted the host's memory; ACCC_SIM=fast needs less"

/* By the running thread, within one line of the L1. */
typedef struct Access {
    uint64_t address; /* In the model. */
    size_t size;
    const AcccSimSite *site;
} Access;

/* A store that leaves the bytes as they were harms nobody, so it is judged after it has happened. */
typedef struct PendingStore {
    const void *bytes; /* NULL if there is none. */
    Access access;
    uint64_t before;
} PendingStore;

typedef struct LastStore {
    Tick time;
    int thread;
    const AcccSimSite *site;
} LastStore;

/* Starts zeroed. */
typedef struct Coherence {
    SimProcessor *processor;
    AcccSimAddress image; /* Sites are kept as offsets from here. */
    int first_pe;
    Visibility visibility;
    Shadow shadow;
    PendingStore pending;
    LastStore last_stores[PEZY_CHIP_THREADS / PEZY_VILLAGE_THREADS];
} Coherence;

/* For a start of the chip, whose accesses lie below `end`. Fails if the host's memory is exhausted. */
bool coherence_begin(Coherence *coherence, SimProcessor *processor, int first_pe, uint64_t end);

/* Fails if a store has not reached DRAM. */
bool coherence_end(Coherence *coherence, SimError *error);

/* The running thread calls these, and they end the launch if it is at fault. */

void coherence_atomic(Coherence *coherence, Access access, bool changes);
void coherence_barrier(Coherence *coherence, int level, PezyUnit unit, bool flushes);

/* These two take an Access in pieces, which keeps it in registers. `bytes` is where the store will go, or NULL to take
 * it for one that changes them. */
void coherence_load(Coherence *coherence, uint64_t address, size_t size, const AcccSimSite *site);
void coherence_store(Coherence *coherence, uint64_t address, size_t size, const AcccSimSite *site, const void *bytes);
void coherence_judge_pending(Coherence *coherence);

/* After a store, and before another thread runs. */
static inline void coherence_settle(Coherence *coherence) {
    if (coherence->pending.bytes)
        coherence_judge_pending(coherence);
}

#endif
