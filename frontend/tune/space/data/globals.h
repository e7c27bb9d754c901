/* The standard wants a declare directive for each global that a routine uses. The variable is then always present, so
 * updates around each region take the place of its implicit copy. Numbers get that, and so do allocatable arrays, which
 * a routine cannot reach otherwise. A fixed array is left to accc, so that it can stay on the device. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_DATA_GLOBALS_H
#define ACCC_FRONTEND_TUNE_SPACE_DATA_GLOBALS_H

#include "frontend/tune/space/data/placement.h"
#include "frontend/tune/space/draft.h"

/* A global that the procedures called in the step use, and that is left for accc to copy; or NULL. */
const Variable *find_undeclarable_global(Sketch *sketch, const Step *step);

/* Whether draft_declarations will speak for it, so that no data construct can. */
bool will_be_declared(const Placement *placement, const Variable *variable);

/* The draft has its regions. */
void draft_declarations(Draft *draft);

#endif
