#include "backends/mncore/store/reach.h"

#include <stdlib.h>

enum {
    WIDEST_GAP = 64, /* Within a run of a table. The images of two allocations are further apart. */
    SEARCH_BUDGET = 4096,
};

typedef struct Run {
    uintptr_t first, last;
} Run;

/* A table's addresses, as sorted runs. */
typedef struct MnTableSurvey {
    size_t count;
    Run runs[];
} MnTableSurvey;

MnReach mn_reach_of_bytes(uintptr_t address, int64_t size) {
    return (MnReach){.lowest = address, .end = address + size, .size = size, .base = address};
}

MnReach mn_reach_of_box(const MnView *view, const MnBox *box, IrTypeKind type) {
    MnReach reach = {.size = mn_type_size(type), .base = view->base};
    uint64_t span = reach.size;
    for (int axis = 0; axis < view->layout.rank; axis++) {
        int64_t stride = view->strides[axis], count = box->end[axis] - box->first[axis];
        if (count <= 0)
            return (MnReach){0};
        reach.base += (uintptr_t)stride * (stride < 0 ? box->end[axis] - 1 : box->first[axis]);
        if (!stride || count == 1)
            continue;
        reach.strides[reach.rank] = llabs(stride);
        reach.counts[reach.rank++] = count;
        span += (uint64_t)llabs(stride) * (count - 1);
    }
    /* As signed numbers, since lanes that a condition turns off may reach below address 0. */
    intptr_t start = (intptr_t)view->allocation->start, end = start + view->allocation->size;
    reach.lowest = (intptr_t)reach.base > start ? reach.base : (uintptr_t)start;
    intptr_t last = (intptr_t)(reach.base + span);
    reach.end = last < start ? (uintptr_t)start : last < end ? (uintptr_t)last : (uintptr_t)end;
    return reach;
}

static int compare_runs(const void *a, const void *b) {
    uintptr_t left = ((const Run *)a)->first, right = ((const Run *)b)->first;
    return (left > right) - (left < right);
}

static void add_run(MnTableSurvey *survey, Run run) {
    Run *last = survey->count ? &survey->runs[survey->count - 1] : NULL;
    if (!last || run.first < last->first || run.first > last->last + WIDEST_GAP)
        survey->runs[survey->count++] = run;
    else if (run.last > last->last)
        last->last = run.last;
}

static MnTableSurvey *survey_table(const MnTable *table) {
    size_t count = (size_t)table->slot_count * table->pe_count;
    MnTableSurvey *survey = mn_allocate(1, sizeof *survey + count * sizeof(Run));
    for (int pe = 0; pe < table->pe_count; pe++)
        for (size_t at = pe; at < count; at += table->pe_count)
            if ((intptr_t)table->words[at] > 0)
                add_run(survey, (Run){table->words[at], table->words[at]});
    size_t unsorted = survey->count;
    qsort(survey->runs, unsorted, sizeof(Run), compare_runs);
    survey->count = 0;
    for (size_t i = 0; i < unsorted; i++)
        add_run(survey, survey->runs[i]);
    MnTableSurvey *smaller = realloc(survey, sizeof *survey + survey->count * sizeof(Run));
    return smaller ? smaller : survey;
}

MnReach mn_reach_of_table(MnTable *addresses, IrTypeKind type) {
    if (!addresses->survey)
        addresses->survey = survey_table(addresses);
    const MnTableSurvey *survey = addresses->survey;
    if (!survey->count)
        return (MnReach){0};
    int size = mn_type_size(type);
    return (MnReach){survey->runs[0].first, survey->runs[survey->count - 1].last + size, size, .survey = survey};
}

/* A multiple of `stride`, from 0 to `most` times. The rest is about this term and those after it together. */
typedef struct Term {
    int64_t stride, most;
    int64_t largest_sum, divisor;
} Term;

typedef struct Sum {
    Term terms[2 * MN_MAX_RANK + 1]; /* By descending stride, and then a zeroed one. */
    int count, budget;
} Sum;

static void add_term(Sum *sum, int64_t stride, int64_t most) {
    int at = 0;
    while (sum->terms[at].stride > stride)
        at++;
    if (sum->terms[at].stride < stride) {
        for (int i = sum->count++; i > at; i--)
            sum->terms[i] = sum->terms[i - 1];
        sum->terms[at] = (Term){.stride = stride};
    }
    sum->terms[at].most += most;
}

static int64_t common_divisor(int64_t a, int64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

/* Whether the terms from this one on can add up to a number from `least` to `most`. */
static bool can_reach(Sum *sum, const Term *term, int64_t least, int64_t most) {
    if (most < 0 || least > term->largest_sum)
        return false;
    if (least <= 0 || sum->budget-- <= 0)
        return true;
    if (most / term->divisor * term->divisor < least)
        return false;
    int64_t times = most / term->stride < term->most ? most / term->stride : term->most;
    for (; times >= 0 && least - times * term->stride <= term[1].largest_sum; times--)
        if (sum->budget-- <= 0 || can_reach(sum, term + 1, least - times * term->stride, most - times * term->stride))
            return true;
    return false;
}

/* Counts b's pieces from its last, so that the distance between two pieces is a sum of positive terms. */
static bool lattices_meet(const MnReach *a, const MnReach *b) {
    Sum sum = {.budget = SEARCH_BUDGET};
    uintptr_t last_of_b = b->base;
    for (int i = 0; i < a->rank; i++)
        add_term(&sum, a->strides[i], a->counts[i] - 1);
    for (int i = 0; i < b->rank; i++) {
        add_term(&sum, b->strides[i], b->counts[i] - 1);
        last_of_b += (uintptr_t)b->strides[i] * (b->counts[i] - 1);
    }
    for (int i = sum.count - 1; i >= 0; i--) {
        Term *term = &sum.terms[i];
        term->divisor = common_divisor(term->stride, term[1].divisor);
        if (__builtin_mul_overflow(term->stride, term->most, &term->largest_sum) ||
            __builtin_add_overflow(term->largest_sum, term[1].largest_sum, &term->largest_sum))
            return true;
    }
    int64_t distance = (int64_t)(last_of_b - a->base);
    return can_reach(&sum, sum.terms, distance - a->size + 1, distance + b->size - 1);
}

static bool table_meets(const MnReach *table, const MnReach *other) {
    const Run *run = table->survey->runs, *end = run + table->survey->count;
    for (const Run *beyond = end; run < beyond;) {
        const Run *middle = run + (beyond - run) / 2;
        if (middle->last + table->size <= other->lowest)
            run = middle + 1;
        else
            beyond = middle;
    }
    for (; run < end && run->first < other->end; run++) {
        MnReach bytes = mn_reach_of_bytes(run->first, (int64_t)(run->last - run->first) + table->size);
        if (mn_reaches_meet(&bytes, other))
            return true;
    }
    return false;
}

bool mn_reaches_meet(const MnReach *a, const MnReach *b) {
    if ((a->lowest > b->lowest ? a->lowest : b->lowest) >= (a->end < b->end ? a->end : b->end))
        return false;
    if (a->survey || b->survey)
        return a->survey ? table_meets(a, b) : table_meets(b, a);
    return lattices_meet(a, b);
}
