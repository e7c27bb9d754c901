/* Puts one instruction in the timetable, with a way for each of its inputs to reach it. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_PLACEMENT_H
#define ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_PLACEMENT_H

#include "backends/mncore/code/schedule/timetable.h"

enum { PE_ANY_HOME = PE_MEMORY_COUNT };

/* Each changes nothing if it fails. The result goes to `home` if there is room, and else to another memory. */
bool pe_place_task(PeTimetable *table, int step, int task, int home);
/* Makes a store one more output of the instruction that gives its value at this step. */
bool pe_attach_store(PeTimetable *table, int step, int store);

#endif
