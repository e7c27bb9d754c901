#include "runtime/xmp/mapping/checked_parts.h"

#include "runtime/include/accc_check_abi.h"
#include "runtime/xmp/mapping/array.h"

static void describe_axes(const Object *array, int node, AcccPartAxis axes[MAX_RANK]) {
    Layout layout = array_layout(array, node);
    for (int d = 0; d < array->rank; d++) {
        const Dimension *dimension = &array->dimensions[d];
        bool is_compressed = dimension_is_compressed(dimension);
        axes[d] = (AcccPartAxis){.stride = layout.strides[d] * array->type.size,
                                 .lower = layout.held[d].lower,
                                 .origin = dimension_global_index(dimension, object_part(array, node, d), 0),
                                 .width = is_compressed ? dimension->width : 1,
                                 .period = is_compressed ? dimension_period(dimension) : 1};
    }
}

void announce_part(const Object *array, const void *address) {
    AcccPartAxis axes[MAX_RANK];
    int node = address && array->is_fixed ? object_own_node(array) : NO_NODE;
    if (node != NO_NODE)
        describe_axes(array, node, axes);
    accc_check_part(array, array->name, node != NO_NODE ? address : NULL, array->rank, axes);
}
