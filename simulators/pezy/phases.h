/* Brings the threads' events to the timing model, a phase at a time.
 *
 * A flush of the whole chip leaves no trace of the past, so a phase's cycles depend only on its own events. They are
 * recorded first, and a phase that has been seen before is not timed again. One that outgrows the record is timed as it
 * goes: its threads then pause, until the model asks for more of their events. */
#ifndef ACCC_SIMULATORS_PEZY_PHASES_H
#define ACCC_SIMULATORS_PEZY_PHASES_H

#include "simulators/fiber/team.h"
#include "simulators/pezy/timing.h"

enum { KNOWN_PHASES = 4096 };

typedef struct KnownPhase {
    uint64_t hash;
    PezyCost cost;
} KnownPhase;

/* Starts zeroed. */
typedef struct Phases {
    Trace trace;
    Timing *timing;
    PezyCost *total; /* NULL if nobody will read the cycles. Events are then thrown away. */
    bool is_streaming;
    FiberQueue paused[PEZY_CHIP_THREADS];
    KnownPhase known[KNOWN_PHASES];
} Phases;

/* These three fail if the host's memory is exhausted. */

bool phases_begin(Phases *phases, int thread_count, PezyCost *total);
/* Every thread has made the phase's last event. Adds its cost to the total, and begins the next one. */
bool phases_next(Phases *phases);
/* For an event of the running thread. Other threads may run meanwhile, unless `team` is NULL. */
bool phases_make_room(Phases *phases, int thread, FiberTeam *team);

/* When no thread can run: wakes the paused one that the model needs, if any. */
void phases_resume_thread(Phases *phases, FiberTeam *team);

#endif
