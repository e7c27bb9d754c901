/* One stage of the tree that reduces data on its way up. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_REDUCE_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_REDUCE_H

#include "simulators/mncore/assembly/statement.h"
#include "simulators/mncore/numbers.h"

typedef struct Reduction {
    Reducer reducer;
    int bits;
    Rounding rounding;
} Reduction;

/* Each source is a run, and none is `out`. */
void reduce_stage(Reduction reduction, const uint64_t *const sources[], int source_count, uint64_t out[RUN]);

#endif
