/* The kernels behind reduce_stage. Their context is a Stage, and they work on runs, not on whole L1Bs. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_REDUCE_ELEMENTS_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_REDUCE_ELEMENTS_H

#include "simulators/mncore/engine/reduce.h"
#include "simulators/mncore/engine/rows.h"

enum { GUARD_BITS = 3 };

typedef struct Stage {
    Reduction reduction;
    int source_count;
} Stage;

extern Kernel *const reduce_elements_16, *const reduce_elements_32, *const reduce_elements_64;

/* `fadd` in integers: for every format, number and rounding. */
extern Kernel *const reduce_any_sum;

#endif
