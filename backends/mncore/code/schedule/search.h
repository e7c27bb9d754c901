/* Chooses the order of a program's instructions and the memory of each value. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_SEARCH_H
#define ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_SEARCH_H

#include "backends/mncore/code/schedule/timetable.h"

/* The best of a few greedy schedules, which simulated annealing may then shorten. One program always gives one result.
 * Returns NULL if the registers run out. */
const PeTimetable *pe_search_schedule(Arena *arena, const PeProgram *program, bool anneals);

#endif
