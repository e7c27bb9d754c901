/* Elements of a node's storage, in the order in which a message carries them. */
#ifndef ACCC_RUNTIME_XMP_COMMUNICATION_SELECTION_H
#define ACCC_RUNTIME_XMP_COMMUNICATION_SELECTION_H

#include "runtime/xmp/support/triplet.h"

/* Evenly spaced offsets, in elements. The step may be negative, and is 0 where a scalar fills a section. */
typedef Triplet Run;

typedef struct Runs {
    Run *items;
    Word count;
    Word total; /* Of their elements. */
} Runs;

/* Extends the last run if it can, and ignores an empty one. */
void runs_add(Runs *runs, Run run);
void runs_free(Runs *runs);

/* Every sum of `base` and one offset from each axis, with the first axis varying fastest. Axes with one element are
 * folded into `base`, and neighbours that make one run are merged, so a single element has rank 0. */
typedef struct Selection {
    Word base;
    int rank;
    Runs axes[MAX_RANK];
    Word count;
} Selection;

/* One element. */
Selection selection_at(Word base);
/* Adds a slower axis, which it copies. */
void selection_add_axis(Selection *selection, const Runs *axis);
void selection_free(Selection *selection);

/* Whether it is `count` elements in a row, and from where. */
bool selection_is_contiguous(const Selection *selection, Word *first);

/* Calls `visit` for each run of the first axis, in order, with its place in the storage. */
void selection_walk(const Selection *selection, void (*visit)(void *context, Run run), void *context);

/* Copy between host storage and a packed buffer. */
void selection_gather(const Selection *selection, const void *storage, size_t element_size, void *packed);
void selection_scatter(const Selection *selection, void *storage, size_t element_size, const void *packed);

#endif
