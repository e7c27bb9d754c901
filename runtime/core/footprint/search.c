/* The ends of an access are found by branch and bound: the range of a counter is split until the access is certain and
 * has one address, and parts that cannot beat the best so far are dropped. A subscript that rises or falls with each
 * counter takes a few steps per loop, whatever the bounds and conditions around it. */
#include "runtime/core/footprint/search.h"

#include "runtime/core/support/failure.h"

#include <stdatomic.h>

enum { MOST_HASTY_STEPS = 256, LONG_SEARCH_STEPS = 1 << 17, MOST_SCANNED_VALUES = 64 };

/* For the start of the reach, all offsets are negated. */
typedef struct Search {
    Evaluation *evaluation;
    const AcccAccess *access;
    const char *name;
    bool is_for_end;
    Exact possible, certain;
    long *total_steps, steps;
} Search;

typedef struct Outlook {
    Exact bound;
    bool is_certain;
    int culprit;
    bool is_blind; /* The bound says little until the culprit has one value. */
} Outlook;

static Outlook outlook(const Search *search) {
    Values is_reached = evaluate(search->evaluation, search->access->is_reached);
    if (!is_reached.most)
        return (Outlook){NO_BYTES.end, false, NO_COUNTER, false};
    Values offset = evaluate(search->evaluation, search->access->offset);
    bool splits_offset = offset.culprit != NO_COUNTER;
    return (Outlook){search->is_for_end ? offset.most + search->access->size : -offset.least,
                     is_reached.least && values_are_one(offset), splits_offset ? offset.culprit : is_reached.culprit,
                     offset.is_urgent};
}

static bool may_go_on(Search *search) {
    static atomic_flag has_warned = ATOMIC_FLAG_INIT;
    if (++*search->total_steps == LONG_SEARCH_STEPS && !atomic_flag_test_and_set(&has_warned))
        warn("finding which elements of '%s' this region uses takes long; name them in a data clause", search->name);
    return search->evaluation->is_thorough || ++search->steps < MOST_HASTY_STEPS;
}

static void explore(Search *search);

static void explore_part(Search *search, int counter, Exact one_end, Exact other_end) {
    confine_counter(search->evaluation, counter, one_end < other_end ? one_end : other_end,
                    one_end < other_end ? other_end : one_end);
    explore(search);
}

static Exact bound_at(const Search *search, int counter, Exact value) {
    confine_counter(search->evaluation, counter, value, value);
    return outlook(search).bound;
}

/* The more promising end comes first, then the half next to it, then the rest. */
static void split(Search *search, int counter, Values values, Exact bound) {
    Exact at_top = bound_at(search, counter, values.most);
    bool starts_at_top = at_top >= bound || at_top >= bound_at(search, counter, values.least);
    Exact end = starts_at_top ? values.most : values.least, inwards = starts_at_top ? -1 : 1;
    Exact width = values.most - values.least, half = whole_part(width / 2);
    explore_part(search, counter, end, end);
    if (half > 0 && bound > search->possible)
        explore_part(search, counter, end + inwards, end + inwards * half);
    if (bound > search->possible)
        explore_part(search, counter, end + inwards * (half + 1), end + inwards * width);
}

static void explore(Search *search) {
    Outlook here = outlook(search);
    if (here.bound <= search->possible)
        return;
    if (here.culprit != NO_COUNTER && may_go_on(search)) {
        Values values = evaluate(search->evaluation, here.culprit);
        TermState before = search->evaluation->states[here.culprit];
        if (here.is_blind && values.most - values.least < MOST_SCANNED_VALUES)
            for (int i = 0; i <= values.most - values.least; i++)
                explore_part(search, here.culprit, values.least + i, values.least + i);
        else
            split(search, here.culprit, values, here.bound);
        restore_counter(search->evaluation, here.culprit, before);
        return;
    }
    search->possible = here.bound;
    search->certain = here.is_certain ? here.bound : search->certain;
}

static void add_end(Search search, Exact *possible, Exact *certain) {
    Exact sign = search.is_for_end ? 1 : -1;
    search.possible = search.certain = sign * *certain;
    explore(&search);
    *certain = sign * search.certain;
    *possible = search.possible > sign * *possible ? sign * search.possible : *possible;
}

void add_reach(Evaluation *evaluation, const AcccAccess *access, const char *name, Reach *reach) {
    Search search = {evaluation, access, name, .total_steps = &reach->steps};
    add_end(search, &reach->possible.start, &reach->certain.start);
    search.is_for_end = true;
    add_end(search, &reach->possible.end, &reach->certain.end);
}

Stretch rough_reach(Evaluation *evaluation, const AcccAccess *access) {
    if (!evaluate(evaluation, access->is_reached).most)
        return NO_BYTES;
    Values offset = evaluate(evaluation, access->offset);
    return (Stretch){offset.least, offset.most + access->size};
}
