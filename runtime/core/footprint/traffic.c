#include "runtime/core/footprint/traffic.h"

#include "runtime/core/support/failure.h"

#include <stdlib.h>

#define NO_REACH ((Reach){NO_BYTES, NO_BYTES, 0})

bool stretch_is_empty(Stretch stretch) {
    return stretch.start >= stretch.end;
}

Stretch stretch_around(Stretch a, Stretch b) {
    if (stretch_is_empty(a) || stretch_is_empty(b))
        return stretch_is_empty(a) ? b : a;
    return (Stretch){a.start < b.start ? a.start : b.start, a.end > b.end ? a.end : b.end};
}

static Stretch common_part(Stretch a, Stretch b) {
    return (Stretch){a.start > b.start ? a.start : b.start, a.end < b.end ? a.end : b.end};
}

/* Cuts from both ends what the covered stretches hold. */
static Stretch without(Stretch stretch, const Stretch *covered, int count) {
    for (int i = 0; i < count && !stretch_is_empty(stretch); i++) {
        bool holds_start = covered[i].start <= stretch.start && stretch.start < covered[i].end;
        if (!holds_start && !(covered[i].start < stretch.end && stretch.end <= covered[i].end))
            continue;
        stretch = holds_start ? (Stretch){covered[i].end, stretch.end} : (Stretch){stretch.start, covered[i].start};
        i = -1;
    }
    return stretch;
}

static void join_reach(Reach *all, Reach part) {
    all->possible = stretch_around(all->possible, part.possible);
    all->certain.start = part.certain.start < all->certain.start ? part.certain.start : all->certain.start;
    all->certain.end = part.certain.end > all->certain.end ? part.certain.end : all->certain.end;
    all->steps += part.steps;
}

bool find_traffic(Evaluation *evaluation, const AcccFootprintArray *array, const char *name, Stretch object,
                  Traffic *traffic) {
    const AcccAccess *accesses = (const AcccAccess *)(array + 1);
    Stretch *covered = reallocate(NULL, array->access_count + 1, sizeof *covered), in = NO_BYTES;
    Reach all = NO_REACH, writes = NO_REACH;
    int covered_count = 0;
    for (int next = 0; next < array->access_count;) {
        Reach reads = NO_REACH;
        int phase = accesses[next].phase, covered_before = covered_count;
        for (; next < array->access_count && accesses[next].phase == phase; next++) {
            const AcccAccess *access = &accesses[next];
            Stretch exact;
            bool has_gaps = true;
            if (find_linear_reach(evaluation, access, &exact, &has_gaps))
                join_reach(access->is_write ? &writes : &reads, (Reach){exact, exact, 0});
            else
                add_reach(evaluation, access, name, access->is_write ? &writes : &reads);
            if (access->is_write && !has_gaps)
                covered[covered_count++] = exact;
        }
        in = stretch_around(in, without(reads.possible, covered, covered_before));
        join_reach(&all, reads);
    }
    join_reach(&all, writes);
    /* What comes back and may not be written has to keep its value. */
    in = stretch_around(in, without(writes.possible, covered, covered_count));
    free(covered);
    /* An extent in a declaration may be too small, as in a(1). */
    Stretch safe = stretch_around(object, all.certain);
    *traffic = (Traffic){common_part(all.possible, safe), common_part(in, safe), common_part(writes.possible, safe)};
    return !stretch_is_empty(object) || stretch_is_empty(all.possible) ||
           (safe.start <= all.possible.start && all.possible.end <= safe.end);
}
