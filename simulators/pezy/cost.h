/* What the model counts for a phase, a launch or a transfer. */
#ifndef ACCC_SIMULATORS_PEZY_COST_H
#define ACCC_SIMULATORS_PEZY_COST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t Cycles;

/* What a thread can wait for. The first four also number the levels of memory. */
typedef enum Source {
    SOURCE_L1,
    SOURCE_L2,
    SOURCE_L3,
    SOURCE_DRAM,
    SOURCE_SPECIAL,
    SOURCE_ATOMIC,
    SOURCE_FLUSH,
    SOURCE_COUNT
} Source;

enum { CACHE_LEVELS = SOURCE_DRAM };

typedef struct PezyCost {
    Cycles cycles, launch_cycles; /* The first includes the second. */
    uint64_t instructions, dram_bytes;
    uint64_t lookups[CACHE_LEVELS], hits[CACHE_LEVELS];
    /* Summed over the pairs of threads. What is neither instructions nor stalls is spent at barriers, or ended. */
    Cycles pair_cycles, stalls[SOURCE_COUNT];
    bool is_rough;
} PezyCost;

void pezy_cost_add(PezyCost *sum, const PezyCost *part);

PezyCost pezy_cost_of_start(void);
PezyCost pezy_cost_of_transfer(size_t bytes);
/* Of a command that reads or writes so many bytes of the device's memory, and moves none to or from the host. */
PezyCost pezy_cost_on_device(size_t bytes);

#endif
