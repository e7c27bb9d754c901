/* A list scheduler. What it leaves open is a set of choices, which the search makes (search.h). */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_SCHEDULER_H
#define ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_SCHEDULER_H

#include "backends/mncore/code/schedule/placement.h"

/* For one task. */
typedef struct PeChoice {
    int priority; /* Higher goes first. */
    int home;     /* A PeMemory or PE_ANY_HOME. */
    /* Of a store: it waits until it holds up no read, since each write closes its LM for two steps. */
    bool is_deferred;
} PeChoice;

typedef struct PeScheduler PeScheduler;

PeScheduler *pe_scheduler_new(Arena *arena, const PeProgram *program);

/* No task starts before those that are `window` or more ahead of it in the program have. The timetable lasts until the
 * next call. Returns NULL if the registers run out. */
const PeTimetable *pe_schedule(PeScheduler *scheduler, const PeChoice *choices, int window);

#endif
