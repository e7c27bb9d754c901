/* What must move for one array of a footprint. */
#ifndef ACCC_RUNTIME_CORE_FOOTPRINT_TRAFFIC_H
#define ACCC_RUNTIME_CORE_FOOTPRINT_TRAFFIC_H

#include "runtime/core/footprint/search.h"

typedef struct Traffic {
    Stretch touched, in, out;
} Traffic;

bool stretch_is_empty(Stretch stretch);
Stretch stretch_around(Stretch a, Stretch b);

/* `object` is what is known to belong to the array, if anything. Returns false if nothing is, and the region may touch
 * bytes beyond those that it is certain to. */
bool find_traffic(Evaluation *evaluation, const AcccFootprintArray *array, const char *name, Stretch object,
                  Traffic *traffic);

#endif
