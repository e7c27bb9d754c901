/* Keeps the planes and the images in agreement. Planes that hold the same bytes in different places exchange them
 * through the image. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_COHERENCE_H
#define ACCC_BACKENDS_MNCORE_STORE_COHERENCE_H

#include "backends/mncore/store/plane.h"

/* Brings these bytes of the images up to date, as far as planes other than `except` go. Returns whether that took a
 * whole plane from the machine. */
bool mn_update_images(MnStore *store, const MnReach *reach, const MnPlane *except);

/* For a write to these bytes by a plane, or with a null `writer` by the host. They must have been brought up to date
 * before it, since other planes lose more than they. */
void mn_note_change(MnStore *store, const MnReach *reach, const MnPlane *writer);

/* Forgets the planes that lie wholly in these bytes, with their values. */
void mn_discard_within(MnStore *store, const MnReach *bytes);
/* The same for the views of an allocation, even those that own none of its bytes. */
void mn_discard_views(MnStore *store, const MnAllocation *allocation);

/* Forgets planes that cannot be asked for again, and the oldest if there are too many. */
void mn_trim_planes(MnStore *store);

#endif
