/* Whether the rows behind tables of pointers, as in `double **a`, lie apart from each other and from other arrays. */
#include "runtime/core/compute/run.h"
#include "runtime/core/support/failure.h"

#include <stdlib.h>

typedef struct Stretch {
    AcccInt first, last;
    bool is_written;
} Stretch;

static int compare_stretches(const void *a, const void *b) {
    AcccInt first = ((const Stretch *)a)->first, second = ((const Stretch *)b)->first;
    return (first > second) - (first < second);
}

static AcccInt stretch_count(const AcccReach *reach) {
    if (reach->last < reach->first)
        return 0;
    return reach->is_table ? (reach->last - reach->first + 1) / (AcccInt)sizeof(void *) : 1;
}

static Stretch *add_stretches(AcccRun *run, Stretch *next, const AcccReach *reach) {
    AcccInt count = stretch_count(reach);
    if (count && !reach->is_table)
        *next++ = (Stretch){reach->first, reach->last, reach->is_written};
    if (!count || !reach->is_table || reach->last_in_row < reach->first_in_row)
        return next;
    AcccInt *rows = reallocate(NULL, (size_t)count, sizeof *rows);
    accc_fetch(run, rows, (AcccPointer){(void *)reach->first, (void *)reach->first}, count * (AcccInt)sizeof *rows);
    for (AcccInt i = 0; i < count; i++)
        if (rows[i])
            *next++ = (Stretch){(AcccInt)((uint64_t)rows[i] + (uint64_t)reach->first_in_row),
                                (AcccInt)((uint64_t)rows[i] + (uint64_t)reach->last_in_row), reach->is_written};
    free(rows);
    return next;
}

static bool are_apart(Stretch *stretches, size_t count) {
    AcccInt last = INT64_MIN, last_written = INT64_MIN;
    qsort(stretches, count, sizeof *stretches, compare_stretches);
    for (size_t i = 0; i < count; i++) {
        if (stretches[i].first <= (stretches[i].is_written ? last : last_written))
            return false;
        last = stretches[i].last > last ? stretches[i].last : last;
        if (stretches[i].is_written)
            last_written = stretches[i].last;
    }
    return true;
}

int accc_rows_are_apart(AcccRun *run, int count, const AcccReach *reaches) {
    size_t total = 1;
    for (int i = 0; i < count; i++) {
        if (reaches[i].first == INT64_MIN || reaches[i].last == INT64_MAX)
            return false;
        total += (size_t)stretch_count(&reaches[i]);
    }
    Stretch *stretches = reallocate(NULL, total, sizeof *stretches), *end = stretches;
    for (int i = 0; i < count; i++)
        end = add_stretches(run, end, &reaches[i]);
    bool result = are_apart(stretches, (size_t)(end - stretches));
    free(stretches);
    return result;
}
