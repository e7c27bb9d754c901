#include "simulators/pzcl/costs.h"

#include <assert.h>
#include <stdatomic.h>

static void (*_Atomic watcher)(const AcccPzclCost *cost);

pzcl_bool costs_watch(void (*watch)(const AcccPzclCost *cost)) {
    watcher = watch;
    return platform_is_timed();
}

bool costs_are_watched(void) {
    return watcher != NULL;
}

static void add_figure(AcccPzclCost *description, AcccPzclFigure figure) {
    assert(description->figure_count < ACCC_PZCL_MAX_FIGURES);
    description->figures[description->figure_count++] = figure;
}

static void add_count(AcccPzclCost *description, const char *name, uint64_t count) {
    add_figure(description, (AcccPzclFigure){.name = name, .count = count});
}

static void add_share(AcccPzclCost *description, const char *name, uint64_t count, uint64_t whole) {
    add_figure(description, (AcccPzclFigure){name, count, true, whole});
}

static void add_figures_of_launch(AcccPzclCost *description, const PezyCost *cost) {
    static const char *const hit_rates[CACHE_LEVELS] = {"l1_hit_rate", "l2_hit_rate", "l3_hit_rate"};
    static const char *const stalls[SOURCE_COUNT] = {"stall_l1",  "stall_l2",     "stall_l3",   "stall_dram",
                                                     "stall_sfu", "stall_atomic", "stall_flush"};
    add_count(description, "launch_cycles", cost->launch_cycles);
    add_count(description, "instructions", cost->instructions);
    add_count(description, "dram_bytes", cost->dram_bytes);
    for (int level = 0; level < CACHE_LEVELS; level++)
        add_share(description, hit_rates[level], cost->hits[level], cost->lookups[level]);
    Cycles explained = cost->instructions * PEZY_PE_PAIRS;
    add_share(description, "issuing", explained, cost->pair_cycles);
    for (int source = 0; source < SOURCE_COUNT; source++) {
        add_share(description, stalls[source], cost->stalls[source], cost->pair_cycles);
        explained += cost->stalls[source];
    }
    add_share(description, "stall_barrier", cost->pair_cycles - explained, cost->pair_cycles);
}

void costs_tell(AcccPzclCost *description, const PezyCost *cost) {
    void (*watch)(const AcccPzclCost *) = watcher;
    if (!watch)
        return;
    if (cost) {
        description->cycles = cost->cycles;
        description->seconds = (double)cost->cycles / (PEZY_MEGAHERTZ * 1e6);
        description->is_rough = cost->is_rough;
    }
    if (cost && description->command == ACCC_PZCL_LAUNCH)
        add_figures_of_launch(description, cost);
    watch(description);
}
