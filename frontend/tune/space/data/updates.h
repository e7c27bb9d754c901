/* The updates that the host code of a run needs while some data stays on the device.
 *
 * The device's copy is always current when a region starts. The host's is stale from a region's store until an update.
 * So host code that touches stale data gets `update self` before it, and its stores are followed by `update device`. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_DATA_UPDATES_H
#define ACCC_FRONTEND_TUNE_SPACE_DATA_UPDATES_H

#include "frontend/tune/space/data/placement.h"
#include "frontend/tune/space/draft.h"

/* Variables that stay on the device together, since they may change places. */
typedef struct Family {
    VariableList owners;
    bool is_refused; /* Some update that it needs cannot be written. */
} Family;

typedef LIST(Family *) FamilyList;

typedef struct UpdatePlan {
    TransferList transfers;
    StepList costly_assignments; /* Those that need an update of a whole array. */
} UpdatePlan;

/* The plan holds only if this refuses no family. */
UpdatePlan plan_updates(const Placement *placement, Run run, FamilyList families);

#endif
