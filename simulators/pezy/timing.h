/* Counts the cycles of one phase from the threads' events. A phase starts with empty caches, and ends in a flush of the
 * whole chip or when all threads have returned. */
#ifndef ACCC_SIMULATORS_PEZY_TIMING_H
#define ACCC_SIMULATORS_PEZY_TIMING_H

#include "simulators/pezy/cost.h"
#include "simulators/pezy/trace.h"

typedef struct Timing Timing;

enum { NO_THREAD = -1 };

/* Returns NULL if the host's memory is exhausted. */
Timing *timing_create(Trace *trace);

void timing_start_phase(Timing *timing);

/* Takes events until it needs one that has not been made, and returns that thread; or until no thread can go on. The
 * count does not depend on where it paused. */
int timing_advance(Timing *timing);

/* When the phase has ended. */
const PezyCost *timing_cost(const Timing *timing);

#endif
