/* The PEZY-SC chip: 1024 PEs of 8 threads, in villages, cities and prefectures. It computes, and does not count cycles.
 * All PEs see one copy of memory, so a flush is only a barrier. */
#ifndef ACCC_SIMULATORS_PEZY_PEZY_H
#define ACCC_SIMULATORS_PEZY_PEZY_H

#include "simulators/common/processor.h"

enum {
    PEZY_PE_THREADS = ACCC_PEZY_THREADS_PER_PE,
    PEZY_VILLAGE_THREADS = 4 * PEZY_PE_THREADS,
    PEZY_CITY_THREADS = 4 * PEZY_VILLAGE_THREADS,
    PEZY_PREFECTURE_THREADS = 16 * PEZY_CITY_THREADS,
    PEZY_CHIP_THREADS = 4 * PEZY_PREFECTURE_THREADS,
    PEZY_LOCAL_MEMORY = 16 * 1024,
    PEZY_MEGAHERTZ = 733
};

typedef struct PezyProgram {
    SimProgram code;
    bool is_rough; /* Its events come from the host compiler's hooks, which see no arithmetic and no dependences. */
} PezyProgram;

/* `bytes` are the contents of a .pz file. Bytes after its end are ignored. A timed machine needs the code that makes
 * events. */
bool pezy_load(PezyProgram *program, const void *bytes, size_t size, bool is_timed, SimError *error);

/* A launch takes whole cities, and its threads must be countable in an int. */
bool pezy_is_launch_size(size_t threads);

/* Returns when the kernel has finished or failed. With more threads than the chip has, it is started several times, and
 * the numbers of the PEs go on counting. Any thread may call it. */
bool pezy_launch(const SimCall *call, size_t threads, SimError *error);

#endif
