#include "simulators/pezy/cost.h"

#include "simulators/pezy/parameters.h"

void pezy_cost_add(PezyCost *sum, const PezyCost *part) {
    sum->cycles += part->cycles;
    sum->launch_cycles += part->launch_cycles;
    sum->instructions += part->instructions;
    sum->dram_bytes += part->dram_bytes;
    for (int level = 0; level < CACHE_LEVELS; level++) {
        sum->lookups[level] += part->lookups[level];
        sum->hits[level] += part->hits[level];
    }
    sum->pair_cycles += part->pair_cycles;
    for (int source = 0; source < SOURCE_COUNT; source++)
        sum->stalls[source] += part->stalls[source];
    sum->is_rough |= part->is_rough;
}

PezyCost pezy_cost_of_start(void) {
    Cycles cycles = (Cycles)PEZY_LAUNCH_MICROSECONDS * PEZY_MEGAHERTZ;
    return (PezyCost){.cycles = cycles, .launch_cycles = cycles};
}

static PezyCost cost_of_command(Cycles moving) {
    return (PezyCost){.cycles = (Cycles)PEZY_TRANSFER_MICROSECONDS * PEZY_MEGAHERTZ + moving};
}

PezyCost pezy_cost_of_transfer(size_t bytes) {
    return cost_of_command((Cycles)bytes * PEZY_MEGAHERTZ / PEZY_HOST_BYTES_PER_MICROSECOND);
}

PezyCost pezy_cost_on_device(size_t bytes) {
    return cost_of_command((Cycles)bytes * PEZY_L3_FILL_CYCLES / PEZY_L3_LINE / PEZY_DRAM_CHANNELS);
}
