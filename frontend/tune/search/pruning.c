#include "frontend/tune/search/pruning.h"

#include "frontend/tune/placements.h"

#include <string.h>

/* Small, because what is left on the host decides the time once the rest is a hundred times faster. */
static const double least_share = 0.001;
/* No device starts a kernel in less. */
static const double least_entry_seconds = 1e-6;

double loop_share(const Search *search, const TuneLoop *loop) {
    const LoopCost *costs = search->ledger->baseline->costs;
    return costs ? costs[loop->index].share : 1.0 / search->space->loops.count;
}

static double loop_entries(const Search *search, const TuneLoop *loop) {
    return search->ledger->baseline->costs[loop->index].entries;
}

static double entry_seconds(const Search *search, const TuneLoop *loop) {
    return loop_share(search, loop) * baseline_seconds(search->ledger->baseline, true) / loop_entries(search, loop);
}

static bool is_costly(const Search *search, const TuneLoop *loop) {
    return loop_entries(search, loop) > 0 && loop_share(search, loop) >= least_share &&
           entry_seconds(search, loop) >= least_entry_seconds;
}

bool loop_is_in_parallel_one(const TuneLoop *loop) {
    return loop->parent &&
           ((loop->parent->is_parallel && !loop->parent->exclusion) || loop_is_in_parallel_one(loop->parent));
}

/* A cheap loop between two regions, such as one over a boundary, makes their data travel in every round. It is beside
 * them, or in a procedure of its own. */
static bool runs_among_costly_loops(const Search *search, const TuneLoop *loop) {
    enum { MOST_ENTRIES_PER_ROUND = 8 };
    double entries = loop_entries(search, loop);
    LIST_FOR (other, search->space->loops) {
        double rounds = loop_entries(search, other);
        if (other->is_parallel && !loop_is_in_parallel_one(other) && is_costly(search, other) && rounds > 1 &&
            entries > 1 && entries <= MOST_ENTRIES_PER_ROUND * rounds &&
            (!loop->parent || loop->parent == other->parent))
            return true;
    }
    return false;
}

static const char *reason_to_drop(const Search *search, const TuneLoop *loop) {
    if (loop->obstacle || !search->ledger->baseline->costs)
        return loop->obstacle;
    if (loop_entries(search, loop) == 0)
        return "it never runs";
    if (is_costly(search, loop) || runs_among_costly_loops(search, loop))
        return NULL;
    if (loop_share(search, loop) < least_share)
        return arena_format(search->arena, "it takes less than %g%% of the time", 100 * least_share);
    return arena_format(search->arena, "it takes %.2g microseconds each time, which is less than a launch",
                        1e6 * entry_seconds(search, loop));
}

void prune_loops(Search *search) {
    LIST_FOR (loop, search->space->loops)
        search->dropped[loop->index] = reason_to_drop(search, loop);
}

bool loop_is_searched(const Search *search, const TuneLoop *loop) {
    return !search->dropped[loop->index] && gene_of(search->space, loop, GENE_REGION) >= 0;
}
