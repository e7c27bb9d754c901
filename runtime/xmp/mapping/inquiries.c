/* The mapping inquiries of xmp.h. */
#include "runtime/include/xmp.h"
#include "runtime/xmp/mapping/array.h"

enum { SUCCESS = 0, NO_ANSWER = -1 };

static const Object *as(ObjectKind kind, xmp_desc_t descriptor) {
    const Object *object = descriptor;
    return object && object->kind == kind ? object : NULL;
}

/* Returns NO_AXIS unless the object is of that kind and has that dimension. */
static int index_of(ObjectKind kind, xmp_desc_t descriptor, int dimension) {
    const Object *object = as(kind, descriptor);
    if (!object || dimension < 1 || dimension > object->rank)
        return NO_AXIS;
    return kind == OBJECT_ARRAY ? object->rank - dimension : dimension - 1;
}

static const Dimension *declared_dimension(ObjectKind kind, xmp_desc_t descriptor, int dimension) {
    int d = index_of(kind, descriptor, dimension);
    return d == NO_AXIS ? NULL : &as(kind, descriptor)->dimensions[d];
}

static const Dimension *fixed_dimension(ObjectKind kind, xmp_desc_t descriptor, int dimension) {
    const Dimension *found = declared_dimension(kind, descriptor, dimension);
    return found && as(kind, descriptor)->is_fixed ? found : NULL;
}

static const Dimension *distributed_dimension(xmp_desc_t template, int dimension) {
    const Dimension *found = declared_dimension(OBJECT_TEMPLATE, template, dimension);
    return found && as(OBJECT_TEMPLATE, template)->nodes ? found : NULL;
}

/* A macro, since the value may be computed only if the condition holds. */
#define ANSWER_IF(condition, result, value) ((condition) ? (*(result) = (value), SUCCESS) : NO_ANSWER)

static int rank_of(ObjectKind kind, xmp_desc_t descriptor, int *rank) {
    return ANSWER_IF(as(kind, descriptor), rank, as(kind, descriptor)->rank);
}

int xmp_nodes_ndims(xmp_desc_t nodes, int *rank) {
    return rank_of(OBJECT_NODES, nodes, rank);
}

int xmpc_nodes_index(xmp_desc_t nodes, int dimension, int *index) {
    int d = index_of(OBJECT_NODES, nodes, dimension);
    return ANSWER_IF(d != NO_AXIS && object_own_node(nodes) != NO_NODE, index,
                     nodes_position(nodes, object_own_node(nodes), d));
}

int xmp_nodes_index(xmp_desc_t nodes, int dimension, int *index) {
    return ANSWER_IF(xmpc_nodes_index(nodes, dimension, index) == SUCCESS, index, *index + 1);
}

int xmp_nodes_size(xmp_desc_t nodes, int dimension, int *size) {
    const Dimension *found = declared_dimension(OBJECT_NODES, nodes, dimension);
    return ANSWER_IF(found, size, found->parts);
}

int xmp_nodes_attr(xmp_desc_t nodes, int *attribute) {
    static const int attributes[] = {[ACCC_XMP_OF_ALL] = XMP_ENTIRE_NODES,
                                     [ACCC_XMP_OF_EXECUTING] = XMP_EXECUTING_NODES,
                                     [ACCC_XMP_OF_SECTION] = XMP_EQUIVALENCE_NODES};
    const Object *object = as(OBJECT_NODES, nodes);
    return ANSWER_IF(object, attribute, attributes[object->origin]);
}

int xmp_nodes_equiv(xmp_desc_t nodes, xmp_desc_t *parent, int lower[], int upper[], int step[]) {
    const Object *object = as(OBJECT_NODES, nodes);
    if (!object || !object->parent)
        return NO_ANSWER;
    *parent = object->parent;
    for (int d = 0; d < object->parent->rank; d++) {
        lower[d] = (int)object->parent_section[d].first;
        upper[d] = (int)triplet_last(object->parent_section[d]);
        step[d] = (int)object->parent_section[d].step;
    }
    return SUCCESS;
}

int xmp_template_fixed(xmp_desc_t templ, int *is_fixed) {
    const Object *object = as(OBJECT_TEMPLATE, templ);
    return ANSWER_IF(object, is_fixed, object->is_fixed);
}

int xmp_template_ndims(xmp_desc_t templ, int *rank) {
    return rank_of(OBJECT_TEMPLATE, templ, rank);
}

int xmp_template_lbound(xmp_desc_t templ, int dimension, int *lower) {
    const Dimension *found = declared_dimension(OBJECT_TEMPLATE, templ, dimension);
    return ANSWER_IF(found && as(OBJECT_TEMPLATE, templ)->has_bounds, lower, found->bounds.lower);
}

int xmp_template_ubound(xmp_desc_t templ, int dimension, int *upper) {
    const Dimension *found = declared_dimension(OBJECT_TEMPLATE, templ, dimension);
    return ANSWER_IF(found && as(OBJECT_TEMPLATE, templ)->has_bounds, upper, found->bounds.upper);
}

int xmp_dist_format(xmp_desc_t templ, int dimension, int *format) {
    static const int formats[] = {[FORMAT_WHOLE] = XMP_NOT_DISTRIBUTED,
                                  [FORMAT_BLOCK] = XMP_BLOCK,
                                  [FORMAT_CYCLIC] = XMP_CYCLIC,
                                  [FORMAT_GBLOCK] = XMP_GBLOCK};
    const Dimension *found = distributed_dimension(templ, dimension);
    return ANSWER_IF(found, format, formats[found->format]);
}

int xmp_dist_blocksize(xmp_desc_t templ, int dimension, int *width) {
    const Dimension *found = fixed_dimension(OBJECT_TEMPLATE, templ, dimension);
    return ANSWER_IF(found && found->format != FORMAT_GBLOCK, width, found->width);
}

int xmp_dist_gblockmap(xmp_desc_t templ, int dimension, int sizes[]) {
    const Dimension *found = distributed_dimension(templ, dimension);
    if (!found || !found->starts)
        return NO_ANSWER;
    for (int part = 0; part < found->parts; part++)
        sizes[part] = (int)(found->starts[part + 1] - found->starts[part]);
    return SUCCESS;
}

int xmp_dist_nodes(xmp_desc_t templ, xmp_desc_t *nodes) {
    const Object *object = as(OBJECT_TEMPLATE, templ);
    return ANSWER_IF(object && object->nodes, nodes, object->nodes);
}

int xmp_dist_axis(xmp_desc_t templ, int dimension, int *axis) {
    const Dimension *found = distributed_dimension(templ, dimension);
    return ANSWER_IF(found && found->node_axis != NO_AXIS, axis, found->node_axis + 1);
}

int xmp_align_axis(xmp_desc_t array, int dimension, int *axis) {
    const Object *object = array;
    int d = index_of(OBJECT_ARRAY, array, dimension);
    return ANSWER_IF(d != NO_AXIS && object->template_axes[d] != NO_AXIS, axis, object->template_axes[d] + 1);
}

int xmp_align_offset(xmp_desc_t array, int dimension, int *offset) {
    const Object *object = array;
    int d = index_of(OBJECT_ARRAY, array, dimension);
    return ANSWER_IF(d != NO_AXIS && object->template_axes[d] != NO_AXIS, offset, object->offsets[d]);
}

int xmp_align_replicated(xmp_desc_t array, int template_dimension, int *is_replicated) {
    const Object *object = as(OBJECT_ARRAY, array);
    int axis = object ? index_of(OBJECT_TEMPLATE, object->parent, template_dimension) : NO_AXIS;
    if (axis == NO_AXIS)
        return NO_ANSWER;
    *is_replicated = true;
    for (int d = 0; d < object->rank; d++)
        *is_replicated &= object->template_axes[d] != axis;
    return SUCCESS;
}

int xmp_align_template(xmp_desc_t array, xmp_desc_t *templ) {
    const Object *object = as(OBJECT_ARRAY, array);
    return ANSWER_IF(object && object->parent, templ, object->parent);
}

int xmp_array_ndims(xmp_desc_t array, int *rank) {
    return rank_of(OBJECT_ARRAY, array, rank);
}

int xmp_array_lshadow(xmp_desc_t array, int dimension, int *width) {
    const Dimension *found = declared_dimension(OBJECT_ARRAY, array, dimension);
    return ANSWER_IF(found && !found->has_full_shadow, width, found->shadow_below);
}

int xmp_array_ushadow(xmp_desc_t array, int dimension, int *width) {
    const Dimension *found = declared_dimension(OBJECT_ARRAY, array, dimension);
    return ANSWER_IF(found && !found->has_full_shadow, width, found->shadow_above);
}

int xmp_array_lbound(xmp_desc_t array, int dimension, int *lower) {
    const Dimension *found = fixed_dimension(OBJECT_ARRAY, array, dimension);
    return ANSWER_IF(found, lower, found->bounds.lower);
}

int xmp_array_ubound(xmp_desc_t array, int dimension, int *upper) {
    const Dimension *found = fixed_dimension(OBJECT_ARRAY, array, dimension);
    return ANSWER_IF(found, upper, found->bounds.upper);
}

/* The index in the storage of the element's owner. */
int xmp_array_gtol(xmp_desc_t array, int dimension, int global, int *local) {
    const Dimension *found = fixed_dimension(OBJECT_ARRAY, array, dimension);
    return ANSWER_IF(found && global >= found->bounds.lower && global <= found->bounds.upper, local,
                     dimension_local_index(found, global) -
                         dimension_held(found, dimension_owner(found, global)).lower);
}

int xmp_array_lsize(xmp_desc_t array, int dimension, int *size) {
    const Dimension *found = fixed_dimension(OBJECT_ARRAY, array, dimension);
    if (!found)
        return NO_ANSWER;
    int node = object_own_node(array);
    int d = index_of(OBJECT_ARRAY, array, dimension);
    *size = node == NO_NODE ? 0 : (int)dimension_owned_count(found, object_part(array, node, d));
    return SUCCESS;
}

int xmp_array_laddr(xmp_desc_t array, void **address) {
    const Object *object = as(OBJECT_ARRAY, array);
    return ANSWER_IF(object && object->address, address, object->address);
}

int xmp_array_lda(xmp_desc_t array, int *leading_dimension) {
    return ANSWER_IF(fixed_dimension(OBJECT_ARRAY, array, 1), leading_dimension,
                     interval_length(array_layout(array, object_own_node(array)).held[0]));
}
