/* One dimension of nodes, a template or an array, and how its indices are dealt to parts: the positions along one
 * dimension of the nodes. */
#ifndef ACCC_RUNTIME_XMP_MAPPING_DIMENSION_H
#define ACCC_RUNTIME_XMP_MAPPING_DIMENSION_H

#include "runtime/xmp/support/triplet.h"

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
Dimension dimension_without_shadow(const Dimension *dimension);

/* Of a cyclic dimension. */
static inline Word dimension_period(const Dimension *dimension) {
    return dimension->width * dimension->parts;
}

/* Whether its storage leaves out the gaps between a part's blocks. */
static inline bool dimension_is_compressed(const Dimension *dimension) {
    return dimension->format == FORMAT_CYCLIC && !dimension->has_full_shadow;
}

int dimension_owner(const Dimension *dimension, Word index);
/* The template's indices in a part. Of a cyclic dimension it is the first turn. */
Interval dimension_block(const Dimension *dimension, int part);
/* From the first index that a part owns to the last, or 1 to 0. */
Interval dimension_owned(const Dimension *dimension, int part);
/* A block with a halo. One that has some of the template but nothing of the array may still reach into it. */
Interval dimension_widened(const Dimension *dimension, int part, Word below, Word above);

/* The triplet from the first of its indices that the part owns. */
Triplet dimension_skip_to(const Dimension *dimension, int part, Triplet triplet);
/* Takes the part's next indices off `rest`: as many as are evenly spaced, in the storage too. That is one block, or all
 * of them with cyclic(1). Returns false when there are none. */
bool dimension_take(const Dimension *dimension, int part, Triplet *rest, Triplet *taken);
/* With cyclic(1), after how many such steps an owner comes again. Otherwise 0. */
Word dimension_spacing(const Dimension *dimension, Word step);

/* An index as the storage counts it, and back. */
Word dimension_local_index(const Dimension *dimension, Word index);
Word dimension_global_index(const Dimension *dimension, int part, Word local);
/* The local indices that a part holds, with the halo. */
Interval dimension_held(const Dimension *dimension, int part);
Word dimension_owned_count(const Dimension *dimension, int part);

#endif
