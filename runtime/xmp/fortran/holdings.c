/* The storage that Fortran has allocated for distributed arrays. Its descriptors have only a node's own bounds, so a
 * pointer or a dummy argument learns the global ones here, by the address. */
#include "runtime/xmp/fortran/entries.h"
#include "runtime/xmp/mapping/array.h"
#include "runtime/xmp/mapping/identities.h"

typedef struct Holding {
    const char *begin, *end;
    int rank;
    Interval bounds[MAX_RANK];
} Holding;

/* Fortran frees storage without a word, so a holding lasts until another takes some of its memory. */
static Holding *holdings;
static size_t holding_count, holding_room;

static bool is_contiguous(const Descriptor *data) {
    ptrdiff_t stride = (ptrdiff_t)data->element_size;
    bool has_gap = false;
    for (int d = 0; d < data->rank; d++) {
        ptrdiff_t extent = data->dimensions[d].extent;
        if (extent <= 0)
            return extent == 0 || !has_gap;
        has_gap |= extent > 1 && data->dimensions[d].byte_stride != stride;
        stride *= extent;
    }
    return !has_gap;
}

void accc_xmp_require_contiguous(const char *name, const Descriptor *data) {
    if (!is_contiguous(data))
        stop("'%s' must be contiguous here", name);
}

void accc_xmp_adopt(Object *array, const Descriptor *data) {
    Layout layout = array_layout(array, object_own_node(array));
    for (int d = 0; layout.count > 0 && d < array->rank; d++) {
        Word extent = data->dimensions[d].extent;
        if (extent != ASSUMED_SIZE_EXTENT && extent != interval_length(layout.held[d]))
            stop("'%s' stands for an array that is distributed differently, or has another shadow", array->name);
    }
    accc_xmp_require_contiguous(array->name, data);
    accc_xmp_bind(array, data->address);
}

void accc_xmp_hold(Object *array, const Descriptor *data) {
    accc_xmp_adopt(array, data);
    identity_give_new(array);
    Word bytes = array_layout(array, object_own_node(array)).count * array->type.size;
    Holding added = {data->address, (const char *)data->address + larger(bytes, 1), array->rank, {{0}}};
    for (int d = 0; d < array->rank; d++)
        added.bounds[d] = array->dimensions[d].bounds;
    size_t kept = 0;
    for (size_t i = 0; i < holding_count; i++)
        if (holdings[i].end <= added.begin || holdings[i].begin >= added.end)
            holdings[kept++] = holdings[i];
    if (kept == holding_room)
        holdings = with_room(holdings, holding_room++, sizeof added);
    holdings[kept] = added;
    holding_count = kept + 1;
}

static Interval held_bounds(const char *name, const Descriptor *data, Word dimension) {
    for (size_t i = 0; i < holding_count; i++)
        if (holdings[i].begin == data->address && holdings[i].rank == data->rank)
            return holdings[i].bounds[dimension];
    stop("'%s' is aligned, so it must stand for the whole of a distributed array of its rank, or be given its bounds "
         "by 'allocate'",
         name);
}

Word accc_xmp_held_bound(const char *name, const Descriptor *data, Word which) {
    Interval bounds = held_bounds(name, data, which / 2);
    return which % 2 ? bounds.upper : bounds.lower;
}

Word accc_xmp_held_extent(const char *name, const Descriptor *data, Word dimension) {
    return interval_length(held_bounds(name, data, dimension));
}

Word accc_xmp_nearest(const Object *array, Word dimension, Word index, Word is_below) {
    const Dimension *along = &array->dimensions[dimension];
    int node = object_own_node(array);
    Interval held = array_layout(array, node).held[dimension];
    Triplet candidates = is_below ? triplet_between(smaller(index, along->bounds.upper), along->bounds.lower, -1)
                                  : triplet_between(larger(index, along->bounds.lower), along->bounds.upper, 1);
    if (node != NO_NODE)
        candidates = dimension_skip_to(along, object_part(array, node, (int)dimension), candidates);
    if (node == NO_NODE || candidates.count <= 0)
        return is_below ? held.lower - 1 : held.upper + 1;
    return dimension_local_index(along, candidates.first);
}
