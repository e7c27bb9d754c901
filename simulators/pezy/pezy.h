/* The PEZY-SC chip: 1024 PEs of 8 threads, in villages, cities and prefectures. Threads compute on one copy of memory.
 * In a timed launch they also make events, from which cycles are counted and missing flushes found. */
#ifndef ACCC_SIMULATORS_PEZY_PEZY_H
#define ACCC_SIMULATORS_PEZY_PEZY_H

#include "simulators/common/processor.h"
#include "simulators/pezy/cost.h"
#include "simulators/pezy/parameters.h"

typedef struct PezyProgram {
    SimProgram code;
    bool is_rough; /* Its events come from the host compiler's hooks, which see no arithmetic and no dependences. */
} PezyProgram;

/* `bytes` are the contents of a .pz file. Bytes after its end are ignored. A timed machine needs the code that makes
 * events. */
bool pezy_load(PezyProgram *program, const void *bytes, size_t size, bool is_timed, SimError *error);

/* A launch takes whole cities, and its threads must be countable in an int. */
bool pezy_is_launch_size(size_t threads);

typedef struct PezyLaunch {
    SimCall call;
    const PezyProgram *program; /* That of the call. */
    size_t threads;
    size_t stack_size; /* Of each thread, in local memory. */
    bool is_timed;
    bool wants_cost; /* Otherwise a timed launch is only checked, and its cost is not to be used. */
    /* The results. */
    PezyCost cost;
    const AcccSimSite *first_frame; /* Where the kernel is defined, or NULL. */
} PezyLaunch;

/* Returns when the kernel has finished or failed. With more threads than the chip has, it is started several times, and
 * the numbers of the PEs go on counting. Any thread may call it. */
bool pezy_launch(PezyLaunch *launch, SimError *error);

/* Sets `first_frame` and runs nothing of the kernel, for a message about a launch that cannot take place. */
void pezy_find_kernel_site(PezyLaunch *launch);

#endif
