/* An access that is linear in the counters of a rectangular nest, and is made in each iteration, needs no search. */
#include "runtime/core/footprint/search.h"

enum { MOST_LOOPS = 16 };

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
        if (count == MOST_LOOPS)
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
        confine_counter(evaluation, walks[i].counter, walks[i].least, walks[i].least);
    Exact corner = evaluate(evaluation, offset).least, least = corner;
    for (Walk *walk = walks; walk < walks + count; walk++) {
        if (walk->step_count <= 0)
            continue;
        confine_counter(evaluation, walk->counter, walk->least + walk->step, walk->least + walk->step);
        Exact bytes = evaluate(evaluation, offset).least - corner;
        confine_counter(evaluation, walk->counter, walk->least, walk->least);
        walk->bytes_per_step = bytes < 0 ? -bytes : bytes;
        least += bytes < 0 ? bytes * walk->step_count : 0;
    }
    for (int i = 0; i < count; i++)
        restore_counter(evaluation, walks[i].counter, (TermState){0});
    return least;
}

bool find_linear_reach(Evaluation *evaluation, const AcccAccess *access, Stretch *reach, bool *has_gaps) {
    forget_values(evaluation);
    if (!evaluate(evaluation, access->is_reached).least || evaluate(evaluation, access->offset).degree == DEGREE_OTHER)
        return false;
    Walk walks[MOST_LOOPS];
    int count = find_walks(evaluation, access->offset, walks);
    if (count < 0)
        return false;
    Exact start = measure_walks(evaluation, access->offset, walks, count), size = access->size;
    /* A loop whose step is no longer than the stretch so far extends it without a gap. */
    for (int round = 0; round < count; round++)
        for (Walk *walk = walks; walk < walks + count; walk++)
            if (walk->bytes_per_step <= size) {
                size += walk->bytes_per_step * walk->step_count;
                walk->bytes_per_step = 0;
            }
    *has_gaps = false;
    for (int i = 0; i < count; i++) {
        *has_gaps |= walks[i].bytes_per_step > 0;
        size += walks[i].bytes_per_step * walks[i].step_count;
    }
    *reach = (Stretch){start, start + size};
    return true;
}
