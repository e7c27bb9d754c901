/* Brings all that code reads of a view up to date: halos from the neighbouring PEs, and ghosts and outdated slabs from
 * the image. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_REFRESH_H
#define ACCC_BACKENDS_MNCORE_STORE_REFRESH_H

#include "backends/mncore/store/plane.h"

/* Brings the image up to date where the plane will need it, which may move any plane out of LM. Returns as
 * mn_update_images does. */
bool mn_prepare_refresh(MnStore *store, const MnPlane *plane, const MnSurround *surround);

/* For a plane in LM, after that. It emits nothing if all is fresh. */
void mn_refresh(MnStore *store, MnPlane *plane, const MnSurround *surround);

#endif
