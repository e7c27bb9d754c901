/* From a kernel as the lockstep passes leave it to an MnKernel. */
#ifndef ACCC_BACKENDS_MNCORE_FLATTEN_FLATTEN_H
#define ACCC_BACKENDS_MNCORE_FLATTEN_FLATTEN_H

#include "backends/mncore/kernel.h"

/* What the machine cannot do, and what would work. */
typedef struct MnObstacle {
    Location loc;
    const char *text;
} MnObstacle;

/* Returns NULL after setting `obstacle`. With `trusts_types`, memory is reached only as its own type or as bytes. */
MnKernel *mn_flatten(IrModule *module, const IrFunction *function, bool trusts_types, MnObstacle *obstacle);

#endif
