/* Boundary conditions, the faces of tiles and the host's updates touch a thin part of a large plane. That part alone
 * then passes through the image. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_SLABS_H
#define ACCC_BACKENDS_MNCORE_STORE_SLABS_H

#include "backends/mncore/store/plane.h"

/* One of the plane's slabs, old or new, that has all its cells in `reach`. NULL if the whole plane must be moved, and
 * then it forgets the slabs that it can. */
MnSlab *mn_slab_for(MnPlane *plane, const MnReach *reach);

/* Of the slab's cells in `box`. */
MnReach mn_reach_of_slab(const MnPlane *plane, MnBox box, const MnSlab *slab);

bool mn_is_in_outdated_slab(const MnPlane *plane, const int64_t *cell);

#endif
