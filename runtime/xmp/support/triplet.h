/* Ranges of indices. */
#ifndef ACCC_RUNTIME_XMP_SUPPORT_TRIPLET_H
#define ACCC_RUNTIME_XMP_SUPPORT_TRIPLET_H

#include "runtime/xmp/support/words.h"

/* Both ends belong to it. */
typedef struct Interval {
    Word lower, upper;
} Interval;

static inline Word interval_length(Interval interval) {
    return larger(interval.upper - interval.lower + 1, 0);
}

static inline Interval interval_meet(Interval a, Interval b) {
    return (Interval){larger(a.lower, b.lower), smaller(a.upper, b.upper)};
}

typedef struct Triplet {
    Word first, count, step;
} Triplet;

Triplet triplet_between(Word first, Word last, Word step);
Triplet triplet_after(Triplet triplet, Word skipped);
/* The first index, and then one in every `spacing`. */
Triplet triplet_thinned(Triplet triplet, Word spacing);
/* Those of its indices that lie in the interval, in the same order. */
Triplet triplet_within(Triplet triplet, Interval interval);

static inline Word triplet_last(Triplet triplet) {
    return triplet.first + (triplet.count - 1) * triplet.step;
}

/* What is to `target` as `some` is to `all`, which has the same length. */
Triplet triplet_like(Triplet target, Triplet all, Triplet some);

#endif
