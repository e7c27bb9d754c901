/* One execution of a compute region. */
#ifndef ACCC_RUNTIME_CORE_COMPUTE_RUN_H
#define ACCC_RUNTIME_CORE_COMPUTE_RUN_H

#include "runtime/core/compute/images.h"

typedef struct Run {
    AcccRun shared; /* What the launcher sees. */
    Context *context;
    const AcccImage *image;
    int argument_count;
    const AcccArgument *arguments;
    int async;
    Activity last_kernel;
    AcccPointer messages;

    /* On a device with memory of its own. The context is locked throughout. */
    Operation *operation;
    LoadedImage *loaded;
    Block *temporaries;
    uint64_t untransferred; /* A bit for each argument for which accc_is_untransferred holds. */

    /* In the host's memory, where `operation` is NULL and nothing is locked. */
    bool is_local;
    struct HostTemporary *host_temporaries;
} Run;

/* Memory that kernels can use until the region ends. */
AcccPointer run_allocate(Run *run, size_t size, const char *purpose);

/* Prints the region's messages and frees its memory, once its kernels have finished. */
void run_end(Run *run);

#endif
