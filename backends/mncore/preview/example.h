/* Made-up arguments for a kernel whose sizes are known only at run time. */
#ifndef ACCC_BACKENDS_MNCORE_PREVIEW_EXAMPLE_H
#define ACCC_BACKENDS_MNCORE_PREVIEW_EXAMPLE_H

#include "backends/mncore/mapping/launch.h"

typedef struct MnExample {
    const IrModule *module;
    const IrFunction *function;
    const MnKernel *kernel;
    int generation;
    /* What the functions below add. */
    const IrRegion *region;
    MnArgument *arguments;
    StringList assumptions;  /* Such as "n = 128". */
    LIST(uintptr_t) results; /* The allocations that it stores to. */
} MnExample;

/* Gives each number a value (example_sizes.c). */
void mn_example_choose_numbers(MnExample *example);
/* Then gives each pointer an array that holds what the kernel reaches through it (example_arrays.c). */
void mn_example_allocate(MnExample *example, MnStore *store);

void mn_example_assume(MnExample *example, const char *text);
bool mn_example_takes(const MnExample *example, const ArrayLayout *layout);

#endif
