/* How each variable reaches a compute construct: by its clauses, or by the standard's implicit rules. */
#ifndef ACCC_TRANSLATOR_ACC_CAPTURES_H
#define ACCC_TRANSLATOR_ACC_CAPTURES_H

#include "translator/acc/acc_unit.h"

/* Also reports the variables that default(none) wants a clause for. */
void find_captures(const AccUnit *acc, Region *region);

#endif
