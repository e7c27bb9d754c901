/* ACCC_COMPARE: each region also runs on one thread of the host, from the same inputs, and the results are compared. */
#ifndef ACCC_RUNTIME_CORE_COMPARE_COMPARE_H
#define ACCC_RUNTIME_CORE_COMPARE_COMPARE_H

#include "runtime/core/compute/run.h"

/* Reads the variables. */
void compare_start(void);
bool compare_is_on(void);

/* Calls the launcher of a run whose values are set, and compares what it does. The results are the device's alone. */
void compare_launch(Run *run, const AcccUnit *unit, int region, const AcccDirective *directive);

/* Says how many runs were compared. */
void compare_summarise(void);

#endif
