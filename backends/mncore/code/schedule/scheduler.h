/* A list scheduler: at each step, each unit takes the ready task of the highest priority that fits. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_SCHEDULER_H
#define ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_SCHEDULER_H

#include "backends/mncore/code/schedule/timetable.h"

typedef struct PeScheduler PeScheduler;

PeScheduler *pe_scheduler_new(Arena *arena, const PeProgram *program);

/* The timetable lasts until the next call. Returns NULL if the registers run out, or if it would have more than
 * `most_steps`. */
const PeTimetable *pe_schedule(PeScheduler *scheduler, const PeChoices *choices, int most_steps);

#endif
