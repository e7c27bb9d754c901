/* Moves planes into LM, and those in their way out to DRAM. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_RESIDENCE_H
#define ACCC_BACKENDS_MNCORE_STORE_RESIDENCE_H

#include "backends/mncore/store/placement.h"

/* Gives them their blocks: a plane with no contents yet gets them from the image, unless it has a relay. False, having
 * done nothing, if they cannot be in LM together. */
bool mn_bring_in(MnStore *store, MnNeed *needs, int count);
/* For a plane that has been in LM before. */
void mn_bring_back(MnStore *store, MnPlane *plane);

#endif
