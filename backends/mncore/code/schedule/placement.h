/* Puts one instruction in the timetable, with a way for each of its inputs to reach it. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_PLACEMENT_H
#define ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_PLACEMENT_H

#include "backends/mncore/code/schedule/timetable.h"

/* Each changes nothing if it fails. */
bool pe_place_task(PeTimetable *table, int step, int task);
/* Makes a store one more output of the instruction that gives its value at this step. */
bool pe_attach_store(PeTimetable *table, int step, int store);

#endif
