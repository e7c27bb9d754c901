/* Chooses where in the two LMs the planes of a piece of code will lie. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_PLACEMENT_H
#define ACCC_BACKENDS_MNCORE_STORE_PLACEMENT_H

#include "backends/mncore/store/plane.h"

/* All that is asked of one plane. */
typedef struct MnNeed {
    MnPlane *plane;
    const char *name;
    MnSurround surround;
    int accesses;
    bool needs_lm0, is_written, is_overwritten;
    const struct MnRelay *relay; /* That will fill it, or NULL. */

    /* The choice. */
    MnBank bank;
    int start;
    MnHalo room;
} MnNeed;

/* It changes nothing but the needs. False if they cannot be in LM together. */
bool mn_choose_places(const MnStore *store, MnNeed *needs, int count);

#endif
