/* Every figure of the PEZY-SC model. docs/pezy.md gives the sources.
 *     published  stated for this chip
 *     derived    computed from published figures
 *     assumed    our choice, made before any benchmark was run on the model; none is fitted to a result */
#ifndef ACCC_SIMULATORS_PEZY_PARAMETERS_H
#define ACCC_SIMULATORS_PEZY_PARAMETERS_H

#include "simulators/include/accc_sim/module.h"

// clang-format off
enum {
    PEZY_MEGAHERTZ              = 733,                         /* published */
    PEZY_PE_THREADS             = ACCC_PEZY_THREADS_PER_PE,    /* published */
    PEZY_PE_PAIRS               = 4,                           /* published: they take turns, one a cycle */
    PEZY_L1_THREADS             = 2 * PEZY_PE_THREADS,         /* published */
    PEZY_VILLAGE_THREADS        = 4 * PEZY_PE_THREADS,         /* published */
    PEZY_CITY_THREADS           = 4 * PEZY_VILLAGE_THREADS,    /* published */
    PEZY_PREFECTURE_THREADS     = 16 * PEZY_CITY_THREADS,      /* published */
    PEZY_CHIP_THREADS           = 4 * PEZY_PREFECTURE_THREADS, /* published */

    /* Bytes. */
    PEZY_LOCAL_MEMORY           = ACCC_PEZY_LOCAL_MEMORY,      /* published */
    PEZY_DEFAULT_STACK          = 2 << 10,                     /* published */
    PEZY_L1_SIZE                = 2 << 10,                     /* published */
    PEZY_L2_SIZE                = 64 << 10,                    /* published */
    PEZY_L3_SIZE                = 2 << 20,                     /* published */
    PEZY_L1_LINE                = 64,                          /* assumed */
    PEZY_L2_LINE                = 256,                         /* assumed */
    PEZY_L3_LINE                = 1024,                        /* assumed */
    PEZY_WIDEST_ACCESS          = 8,                           /* assumed: what one instruction moves */
    PEZY_CACHE_WAYS             = 4,                           /* assumed, with LRU, write-back and write-allocate */
    PEZY_DRAM_CHANNELS          = 8,                           /* published; interleaving by L3 lines is assumed */

    /* Cycles from a load to its use. */
    PEZY_L1_LATENCY             = 12,                          /* assumed, from a later chip */
    PEZY_L2_LATENCY             = 20,                          /* assumed, from a later chip */
    PEZY_L3_LATENCY             = 130,                         /* assumed, from a later chip */
    PEZY_DRAM_LATENCY           = 280,                         /* assumed; also that of an atomic operation */

    /* Cycles for which one request holds a shared unit. */
    PEZY_L1_FILL_CYCLES         = PEZY_L1_LINE / 16,           /* assumed: 16 bytes a cycle to each L1 */
    PEZY_L2_FILL_CYCLES         = PEZY_L2_LINE / 32,           /* assumed: 32 bytes a cycle to each L2 */
    PEZY_L3_FILL_CYCLES         = 80,                          /* derived: 75 GB/s over all channels */
    PEZY_ATOMIC_CYCLES          = 4,                           /* assumed, for each channel */
    PEZY_SPECIAL_CYCLES         = 1,                           /* assumed; one unit to a city is published */

    /* Cycles from the last thread's arrival at a barrier to the release. */
    PEZY_PE_BARRIER             = 4,                           /* assumed */
    PEZY_VILLAGE_BARRIER        = 12,                          /* assumed */
    PEZY_CITY_BARRIER           = 20,                          /* assumed */
    PEZY_PREFECTURE_BARRIER     = 130,                         /* assumed */
    PEZY_CHIP_BARRIER           = 260,                         /* assumed */

    /* The host's commands. */
    PEZY_LAUNCH_MICROSECONDS    = 20,                          /* assumed */
    PEZY_TRANSFER_MICROSECONDS  = 10,                          /* assumed */
    PEZY_HOST_BYTES_PER_MICROSECOND = 6000,                    /* assumed */
};
// clang-format on

/* The threads of a PE, a village and so on are 1 << this. */
static inline int pezy_level_shift(int level) {
    static const int threads[] = {[ACCC_PEZY_PE] = PEZY_PE_THREADS,
                                  [ACCC_PEZY_VILLAGE] = PEZY_VILLAGE_THREADS,
                                  [ACCC_PEZY_CITY] = PEZY_CITY_THREADS,
                                  [ACCC_PEZY_PREFECTURE] = PEZY_PREFECTURE_THREADS,
                                  [ACCC_PEZY_CHIP] = PEZY_CHIP_THREADS};
    return __builtin_ctz(threads[level]);
}

/* The threads of one unit of a level. A launch may fill only a part of a prefecture or of the chip. */
typedef struct PezyUnit {
    int number, first, count;
} PezyUnit;

static inline PezyUnit pezy_unit_of(int thread, int level, int launched_threads) {
    int shift = pezy_level_shift(level), number = thread >> shift, first = number << shift;
    int rest = launched_threads - first;
    return (PezyUnit){number, first, rest < 1 << shift ? rest : 1 << shift};
}

#endif
