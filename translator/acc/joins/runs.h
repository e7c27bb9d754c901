/* Finds the longest runs of neighbouring statements that can be joined (joins.h). */
#ifndef ACCC_TRANSLATOR_ACC_JOINS_RUNS_H
#define ACCC_TRANSLATOR_ACC_JOINS_RUNS_H

#include "translator/acc/acc_unit.h"

/* Fills in the unit's joins. An outer one comes before those in the statements that it falls back to. `disabled` has
 * the NAME of each -fno-acc-NAME. */
void find_joins(AccUnit *acc, StringList disabled);

#endif
