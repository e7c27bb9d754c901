/* The state of the chip. There is one for the process, since device code calls the machine with no context, and its
 * processor's lock guards it. */
#ifndef ACCC_SIMULATORS_PEZY_CHIP_H
#define ACCC_SIMULATORS_PEZY_CHIP_H

#include "simulators/pezy/address_map.h"
#include "simulators/pezy/barriers.h"
#include "simulators/pezy/coherence.h"
#include "simulators/pezy/phases.h"
#include "simulators/pezy/progress.h"

/* Between its two halves. */
typedef struct AtomicOperation {
    void *bytes;
    Access access;
} AtomicOperation;

typedef struct ThreadState {
    size_t stack_bytes;
    const void *polled; /* What its last atomic operation left unchanged, or NULL. */
} ThreadState;

typedef struct Chip {
    PezyLaunch *launch;
    AcccPezyPort port;
    AcccPezyWork *work;
    AcccPezyWork no_work;          /* Stands in for that of a module that is too old to have any. */
    int thread_count, ended_count; /* Of one start. */
    AtomicOperation atomic;
    AddressMap addresses;
    Barriers barriers;
    Progress progress;
    Coherence coherence; /* This and the next are used by a timed launch only. */
    Phases phases;
    ThreadState threads[PEZY_CHIP_THREADS];
    int start_order[PEZY_CHIP_THREADS];
    _Alignas(SIM_ALIGNMENT) char local_memory[PEZY_CHIP_THREADS / PEZY_PE_THREADS * PEZY_LOCAL_MEMORY];
} Chip;

extern Chip chip __attribute__((visibility("hidden")));
extern SimProcessor chip_processor __attribute__((visibility("hidden")));

/* Fills in the functions of the chip's port, for its launch. */
void chip_connect_port(void);
/* Called by each thread that returns from the kernel. */
void chip_end_thread(void);

#endif
