/* The last stage of the compiler, which runs at each launch: it maps a kernel's lanes to PEs and its accesses to
 * planes, and unrolls it into the stream. */
#ifndef ACCC_BACKENDS_MNCORE_MAPPING_LAUNCH_H
#define ACCC_BACKENDS_MNCORE_MAPPING_LAUNCH_H

#include "backends/mncore/kernel.h"
#include "backends/mncore/store/store.h"

/* What launches on one device keep for each other: compiled blocks, and the results of inspecting index arrays. */
typedef struct MnMapper MnMapper;

MnMapper *mn_mapper_new(MnStore *store);
void mn_mapper_free(MnMapper *mapper);

typedef struct MnArgument {
    MnCell value;
    uintptr_t anchor; /* Of a pointer: an address in its allocation, or 0. */
} MnArgument;

typedef struct MnReport {
    MnLayout layout;
    bool follows_clauses;
    int64_t passes;     /* Above 1 if the data is tiled through DRAM. */
    int long_words;     /* The most that were in a PE's LM at once. */
    int64_t steps;      /* All of the launch. */
    int64_t code_steps; /* Those of them that are arithmetic, and move nothing between PEs. */
    int64_t mau_steps;
} MnReport;

MnReport mn_launch(MnMapper *mapper, const MnKernel *kernel, const MnArgument *arguments);

#endif
