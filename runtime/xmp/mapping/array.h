/* The storage of distributed arrays. */
#ifndef ACCC_RUNTIME_XMP_MAPPING_ARRAY_H
#define ACCC_RUNTIME_XMP_MAPPING_ARRAY_H

#include "runtime/xmp/mapping/object.h"

/* What one node holds. Strides are in elements. */
typedef struct Layout {
    Interval held[MAX_RANK];
    Word strides[MAX_RANK];
    Word count;
} Layout;

/* Empty for NO_NODE. */
Layout array_layout(const Object *array, int node);

/* Indices of dimension `d`, which must be evenly spaced in the storage, as offsets in it. */
Run array_run(const Object *array, const Layout *layout, int d, Triplet indices);

/* Stops unless the array has its shape and its storage. */
void array_require_storage(const Object *array);

/* An array of the runtime's own, with zeroed storage and no halo. With NULL for `nodes` it is replicated. */
Object *array_temporary(const char *name, Object *nodes, int rank, const Dimension *dimensions, ElementType type);

void array_forget(Object *array);

#endif
