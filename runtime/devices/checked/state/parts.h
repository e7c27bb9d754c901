/* What this node holds of distributed arrays. Host code knows only the local subscripts of those. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_STATE_PARTS_H
#define ACCC_RUNTIME_DEVICES_CHECKED_STATE_PARTS_H

#include "runtime/devices/checked/state/shapes.h"

/* Gives the shape its global subscripts, if it is that of such a part. */
void parts_make_global(Shape *shape);

#endif
