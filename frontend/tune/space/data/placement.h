/* Which steps of a candidate run on the device. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_DATA_PLACEMENT_H
#define ACCC_FRONTEND_TUNE_SPACE_DATA_PLACEMENT_H

#include "frontend/tune/space/sketch/summary.h"

typedef struct Placement {
    Arena *arena;
    Sketch *sketch;
    bool *is_on_device;        /* By step: it is a region, or one of the steps that make one. */
    const Summary **summaries; /* By step, once they are asked for. */
} Placement;

/* It has the user's own compute constructs. */
Placement placement_new(Arena *arena, Sketch *sketch);
void placement_add(Placement *placement, const Step *step);

/* What the regions do that the step is, holds or calls; NULL if there are none. */
const Summary *placement_summary(const Placement *placement, const Step *step);
/* The same for one call, in the caller's terms. */
const Summary *placement_summary_of_call(const Placement *placement, const Invocation *call);

#endif
