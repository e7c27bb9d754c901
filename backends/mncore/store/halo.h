/* Fills the cells of a plane that are copies: halos from the neighbouring PEs, and ghosts from the image. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_HALO_H
#define ACCC_BACKENDS_MNCORE_STORE_HALO_H

#include "backends/mncore/store/plane.h"

/* Brings the image up to date where the plane's ghosts are, which may move any plane out of LM. Returns as
 * mn_update_images does. */
bool mn_prepare_ghosts(MnStore *store, const MnPlane *plane, const MnSurround *surround);

/* For a plane in LM, after that. It does nothing if the copies are fresh. */
void mn_refresh_copies(MnStore *store, MnPlane *plane, const MnSurround *surround);

#endif
