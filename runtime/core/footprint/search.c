/* The ends of an access are found by branch and bound: the range of a counter is split until the access is certain and
 * has one address, and parts that cannot beat the best so far are dropped. A subscript that rises or falls with each
 * counter takes a few steps per loop, whatever the bounds and conditions around it. */
#include "runtime/core/footprint/search.h"

#include "runtime/core/failure.h"

#include <stdatomic.h>

enum { MOST_HASTY_STEPS = 256, LONG_SEARCH_STEPS = 1 << 20, MOST_COVERING_LOOPS = 16 };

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
} Outlook;

static Outlook outlook(const Search *search) {
    Values is_reached = evaluate(search->evaluation, search->access->is_reached);
    if (!is_reached.most)
        return (Outlook){NO_BYTES.end, false, NO_COUNTER};
    Values offset = evaluate(search->evaluation, search->access->offset);
    bool splits_offset = offset.culprit != NO_COUNTER;
    return (Outlook){search->is_for_end ? offset.most + search->access->size : -offset.least,
                     is_reached.least && values_are_one(offset), splits_offset ? offset.culprit : is_reached.culprit};
}

static void confine(Evaluation *evaluation, int counter, Exact least, Exact most) {
    TermState *state = &evaluation->states[counter];
    state->is_confined = true;
    state->least = least;
    state->most = most;
    forget_values(evaluation);
}

static void restore(Evaluation *evaluation, int counter, TermState state) {
    evaluation->states[counter] = state;
    forget_values(evaluation);
}

static bool may_go_on(Search *search) {
    static atomic_flag has_warned = ATOMIC_FLAG_INIT;
    if (++*search->total_steps == LONG_SEARCH_STEPS && !atomic_flag_test_and_set(&has_warned))
        warn("finding which elements of '%s' this region uses takes long; name them in a data clause", search->name);
    return search->evaluation->is_thorough || ++search->steps < MOST_HASTY_STEPS;
}

static void explore(Search *search);

static void explore_part(Search *search, int counter, Exact one_end, Exact other_end) {
    confine(search->evaluation, counter, one_end < other_end ? one_end : other_end,
            one_end < other_end ? other_end : one_end);
    explore(search);
}

static Exact bound_at(const Search *search, int counter, Exact value) {
    confine(search->evaluation, counter, value, value);
    return outlook(search).bound;
}

/* The more promising end comes first, then the half next to it, then the rest. */
static void split(Search *search, int counter, Exact bound) {
    Values values = evaluate(search->evaluation, counter);
    TermState before = search->evaluation->states[counter];
    Exact at_top = bound_at(search, counter, values.most);
    bool starts_at_top = at_top >= bound || at_top >= bound_at(search, counter, values.least);
    Exact end = starts_at_top ? values.most : values.least, inwards = starts_at_top ? -1 : 1;
    Exact width = values.most - values.least, half = whole_part(width / 2);
    explore_part(search, counter, end, end);
    if (half > 0 && bound > search->possible)
        explore_part(search, counter, end + inwards, end + inwards * half);
    if (bound > search->possible)
        explore_part(search, counter, end + inwards * (half + 1), end + inwards * width);
    restore(search->evaluation, counter, before);
}

static void explore(Search *search) {
    Outlook here = outlook(search);
    if (here.bound <= search->possible)
        return;
    if (here.culprit != NO_COUNTER && may_go_on(search)) {
        split(search, here.culprit, here.bound);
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

/* One loop's part in a linear offset. */
typedef struct Walk {
    int counter;
    Exact least, step, step_count, bytes_per_step;
} Walk;

/* Returns -1 if there are too many. */
static int find_walks(Evaluation *evaluation, int offset, Walk *walks) {
    int count = 0;
    for (int term = 0; term <= offset; term++) {
        if (!is_current_counter(evaluation, term))
            continue;
        if (count == MOST_COVERING_LOOPS)
            return -1;
        Values values = evaluate(evaluation, term);
        Exact step = counter_stride(evaluation, term);
        walks[count++] = (Walk){term, values.least, step, (values.most - values.least) / step, 0};
    }
    return count;
}

/* Returns the least offset. */
static Exact measure_walks(Evaluation *evaluation, int offset, Walk *walks, int count) {
    for (int i = 0; i < count; i++)
        confine(evaluation, walks[i].counter, walks[i].least, walks[i].least);
    Exact corner = evaluate(evaluation, offset).least, least = corner;
    for (Walk *walk = walks; walk < walks + count; walk++) {
        if (walk->step_count <= 0)
            continue;
        confine(evaluation, walk->counter, walk->least + walk->step, walk->least + walk->step);
        Exact bytes = evaluate(evaluation, offset).least - corner;
        confine(evaluation, walk->counter, walk->least, walk->least);
        walk->bytes_per_step = bytes < 0 ? -bytes : bytes;
        least += bytes < 0 ? bytes * walk->step_count : 0;
    }
    for (int i = 0; i < count; i++)
        restore(evaluation, walks[i].counter, (TermState){0});
    return least;
}

Stretch covered_bytes(Evaluation *evaluation, const AcccAccess *access) {
    forget_values(evaluation);
    if (!evaluate(evaluation, access->is_reached).least || evaluate(evaluation, access->offset).degree == DEGREE_OTHER)
        return NO_BYTES;
    Walk walks[MOST_COVERING_LOOPS];
    int count = find_walks(evaluation, access->offset, walks);
    if (count < 0)
        return NO_BYTES;
    Exact start = measure_walks(evaluation, access->offset, walks, count), size = access->size;
    /* A loop whose step is no longer than the stretch so far extends it without a gap. */
    for (int round = 0; round < count; round++)
        for (Walk *walk = walks; walk < walks + count; walk++)
            if (walk->bytes_per_step <= size) {
                size += walk->bytes_per_step * walk->step_count;
                walk->bytes_per_step = 0;
            }
    for (int i = 0; i < count; i++)
        if (walks[i].bytes_per_step > 0)
            return NO_BYTES;
    return (Stretch){start, start + size};
}
