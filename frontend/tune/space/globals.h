/* The standard wants a declare directive for each global that a routine uses. The variable is then always present, so
 * updates around each region take the place of its implicit copy. That is cheap enough only for numbers. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_GLOBALS_H
#define ACCC_FRONTEND_TUNE_SPACE_GLOBALS_H

#include "frontend/tune/space/draft.h"

/* A global that the procedures called in the step use, and that is left for accc to copy; or NULL. */
const Variable *find_undeclarable_global(Sketch *sketch, const Step *step);

/* The draft has its regions. */
void draft_declarations(Draft *draft);

#endif
