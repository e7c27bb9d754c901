/* The ways to build the two modules of a .pz file: one that is timed, and one that is fast. */
#ifndef ACCC_BACKENDS_PEZY_MODULES_H
#define ACCC_BACKENDS_PEZY_MODULES_H

#include "backends/common/simulated_module.h"
#include "backends/pezy/instrument/instrument.h"
#include "backends/pezy/offline_compiler.h"

typedef struct KernelSource {
    const PzclJob *job;
    ModuleLanguage language;
    const char *text; /* Preprocessed. */
    EntryPointList kernels;
} KernelSource;

typedef struct Modules {
    bool succeeded, is_rough;
    Buffer timed, fast;
    Buffer messages; /* The host compiler's errors. */
} Modules;

/* For C. A failure has an obstacle, unless it has been reported as an error. */
bool instrument_source(const KernelSource *source, Buffer *timed, Buffer *fast, Obstacle *obstacle);
Modules modules_instrument(const KernelSource *source, Obstacle *obstacle);

/* With the host compiler's hooks (<accc_sim/pezy_hooks.h>). The second is for C++. */
Modules modules_hook(const KernelSource *source);
Modules modules_hook_with_local_memory(const KernelSource *source);

#endif
