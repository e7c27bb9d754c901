/* Which data can stay on the device for a run that has regions in it. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_DATA_RESIDENCE_H
#define ACCC_FRONTEND_TUNE_SPACE_DATA_RESIDENCE_H

#include "frontend/tune/space/data/updates.h"

/* Adds the residence and its updates to the draft, which has those around it already. Returns false if nothing more can
 * stay. `costly` gets the assignments that would be better off on the device. */
bool draft_residence(Draft *draft, const Placement *placement, Run run, StepList *costly);

#endif
