/* Whether the rows behind tables of pointers, as in `double **a`, lie apart from each other and from other arrays. */
#include "runtime/core/failure.h"
#include "runtime/core/run.h"

#include <stdlib.h>

typedef struct Span {
    AcccInt first, last;
    bool is_written;
} Span;

static int compare_spans(const void *a, const void *b) {
    AcccInt first = ((const Span *)a)->first, second = ((const Span *)b)->first;
    return (first > second) - (first < second);
}

static AcccInt span_count(const AcccReach *reach) {
    if (reach->last < reach->first)
        return 0;
    return reach->is_table ? (reach->last - reach->first + 1) / (AcccInt)sizeof(void *) : 1;
}

static Span *add_spans(AcccRun *run, Span *next, const AcccReach *reach) {
    AcccInt count = span_count(reach);
    if (count && !reach->is_table)
        *next++ = (Span){reach->first, reach->last, reach->is_written};
    if (!count || !reach->is_table || reach->last_in_row < reach->first_in_row)
        return next;
    AcccInt *rows = reallocate(NULL, (size_t)count, sizeof *rows);
    accc_fetch(run, rows, (AcccPointer){(void *)reach->first, (void *)reach->first}, count * (AcccInt)sizeof *rows);
    for (AcccInt i = 0; i < count; i++)
        if (rows[i])
            *next++ = (Span){(AcccInt)((uint64_t)rows[i] + (uint64_t)reach->first_in_row),
                             (AcccInt)((uint64_t)rows[i] + (uint64_t)reach->last_in_row), reach->is_written};
    free(rows);
    return next;
}

static bool are_apart(Span *spans, size_t count) {
    AcccInt last = INT64_MIN, last_written = INT64_MIN;
    qsort(spans, count, sizeof *spans, compare_spans);
    for (size_t i = 0; i < count; i++) {
        if (spans[i].first <= (spans[i].is_written ? last : last_written))
            return false;
        last = spans[i].last > last ? spans[i].last : last;
        if (spans[i].is_written)
            last_written = spans[i].last;
    }
    return true;
}

int accc_rows_are_apart(AcccRun *run, int count, const AcccReach *reaches) {
    size_t total = 1;
    for (int i = 0; i < count; i++) {
        if (reaches[i].first == INT64_MIN || reaches[i].last == INT64_MAX)
            return false;
        total += (size_t)span_count(&reaches[i]);
    }
    Span *spans = reallocate(NULL, total, sizeof *spans), *end = spans;
    for (int i = 0; i < count; i++)
        end = add_spans(run, end, &reaches[i]);
    bool result = are_apart(spans, (size_t)(end - spans));
    free(spans);
    return result;
}
