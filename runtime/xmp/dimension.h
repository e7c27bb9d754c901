/* One dimension of nodes, a template or an array, and how its indices are dealt to parts: the positions along one
 * dimension of the nodes. */
#ifndef ACCC_RUNTIME_XMP_DIMENSION_H
#define ACCC_RUNTIME_XMP_DIMENSION_H

#include "runtime/xmp/base.h"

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
/* Those of its indices that lie in the interval, in the same order. */
Triplet triplet_within(Triplet triplet, Interval interval);

static inline Word triplet_last(Triplet triplet) {
    return triplet.first + (triplet.count - 1) * triplet.step;
}

typedef enum Format { FORMAT_WHOLE, FORMAT_BLOCK, FORMAT_CYCLIC, FORMAT_GBLOCK } Format;

enum { NO_AXIS = -1 };

typedef struct Dimension {
    Interval bounds;
    Interval dealt; /* The template's bounds, in this dimension's indices. */
    Format format;
    int node_axis;
    int parts;
    Word width;
    Word *starts; /* Of gblock: where each part starts in `dealt`, and then the end. The template owns them. */
    Word shadow_below, shadow_above;
    bool has_full_shadow;
} Dimension;

Dimension dimension_whole(Interval bounds);

int dimension_owner(const Dimension *dimension, Word index);
/* The template's indices in a part. Of a cyclic dimension it is the first turn. */
Interval dimension_block(const Dimension *dimension, int part);

/* How many indices of a triplet, from its first on, lie in one block. */
Word dimension_span(const Dimension *dimension, Triplet triplet);
/* The triplet from the first of its indices that the part owns. */
Triplet dimension_skip_to(const Dimension *dimension, int part, Triplet triplet);

/* An index as the storage counts it, and back. */
Word dimension_local_index(const Dimension *dimension, Word index);
Word dimension_global_index(const Dimension *dimension, int part, Word local);
/* The local indices that a part holds, with the halo. */
Interval dimension_held(const Dimension *dimension, int part);
Word dimension_owned_count(const Dimension *dimension, int part);

#endif
