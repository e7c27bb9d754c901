#include "runtime/xmp/mapping/array.h"

#include "runtime/xmp/mapping/checked_parts.h"
#include "runtime/xmp/mapping/identities.h"
#include "runtime/xmp/split/residence.h"

#include <stdlib.h>

Object *accc_xmp_align(const char *name, Object *template, Word rank, const Word *axes, Word type, Word size) {
    Object *array = object_new(OBJECT_ARRAY, name, rank, template);
    array->type = (ElementType){type, size};
    for (int d = 0; d < rank; d++) {
        array->template_axes[d] = axes[2 * d] == ACCC_XMP_COLLAPSED ? NO_AXIS : (int)axes[2 * d];
        array->offsets[d] = axes[2 * d + 1];
    }
    array->declaration = identity_of_declaration(name);
    return array;
}

void accc_xmp_shadow(Object *array, const Word *widths) {
    for (int d = 0; d < array->rank; d++) {
        Dimension *dimension = &array->dimensions[d];
        Word below = widths[2 * d], above = widths[2 * d + 1];
        dimension->has_full_shadow = below == ACCC_XMP_FULL_SHADOW && above == ACCC_XMP_FULL_SHADOW;
        if (dimension->has_full_shadow)
            continue;
        if (below < 0 || above < 0)
            stop("the shadow of '%s' has a negative width", array->name);
        dimension->shadow_below = below;
        dimension->shadow_above = above;
    }
}

static Dimension aligned_dimension(const Object *array, int d, Interval bounds) {
    const Object *template = array->parent;
    int axis = array->template_axes[d];
    if (axis == NO_AXIS || template->dimensions[axis].format == FORMAT_WHOLE)
        return dimension_whole(bounds);
    Dimension dimension = template->dimensions[axis];
    Word offset = array->offsets[d];
    dimension.bounds = bounds;
    dimension.dealt = (Interval){dimension.dealt.lower - offset, dimension.dealt.upper - offset};
    if (interval_length(interval_meet(bounds, dimension.dealt)) != interval_length(bounds))
        stop("'%s' is aligned with the indices %lld to %lld of template '%s', which has %lld to %lld", array->name,
             bounds.lower + offset, bounds.upper + offset, template->name, dimension.dealt.lower + offset,
             dimension.dealt.upper + offset);
    return dimension;
}

static void describe_layout(const Object *array, Word *words) {
    Layout layout = array_layout(array, object_own_node(array));
    for (int d = 0; d < array->rank; d++, words += ACCC_XMP_LAYOUT_WORDS) {
        const Dimension *dimension = &array->dimensions[d];
        bool is_compressed = dimension_is_compressed(dimension);
        words[ACCC_XMP_LOWER] = layout.held[d].lower;
        words[ACCC_XMP_EXTENT] = interval_length(layout.held[d]);
        words[ACCC_XMP_SHIFT] = is_compressed ? -dimension->dealt.lower : 0;
        words[ACCC_XMP_PERIOD] = is_compressed ? dimension_period(dimension) : 1;
        words[ACCC_XMP_WIDTH] = is_compressed ? dimension->width : 1;
    }
}

void accc_xmp_shape(Object *array, const Word *bounds, Word *layout) {
    object_require_fixed(array->parent);
    array->nodes = array->parent->nodes;
    for (int d = 0; d < array->rank; d++) {
        Dimension before = array->dimensions[d];
        Dimension *dimension = &array->dimensions[d];
        *dimension = aligned_dimension(array, d, (Interval){bounds[2 * d], bounds[2 * d + 1]});
        dimension->shadow_below = before.shadow_below;
        dimension->shadow_above = before.shadow_above;
        dimension->has_full_shadow = before.has_full_shadow;
        if (dimension->format == FORMAT_CYCLIC && (before.shadow_below || before.shadow_above))
            stop("the shadow of '%s' must be 0 or '*' in a cyclic dimension", array->name);
    }
    array->is_fixed = true;
    describe_layout(array, layout);
}

Layout array_layout(const Object *array, int node) {
    Layout layout = {.count = node != NO_NODE};
    for (int d = 0; d < array->rank; d++) {
        const Dimension *dimension = &array->dimensions[d];
        if (node != NO_NODE)
            layout.held[d] = dimension_held(dimension, object_part(array, node, d));
        else
            layout.held[d] = dimension->format == FORMAT_WHOLE ? dimension_held(dimension, 0) : (Interval){1, 0};
        layout.strides[d] = layout.count;
        if (__builtin_mul_overflow(layout.count, interval_length(layout.held[d]), &layout.count))
            stop("'%s' is too large", array->name);
    }
    return layout;
}

Run array_run(const Object *array, const Layout *layout, int d, Triplet indices) {
    const Dimension *dimension = &array->dimensions[d];
    Word first = dimension_local_index(dimension, indices.first);
    Word step = indices.count > 1 ? dimension_local_index(dimension, indices.first + indices.step) - first : 1;
    return (Run){(first - layout->held[d].lower) * layout->strides[d], indices.count, step * layout->strides[d]};
}

void array_require_storage(const Object *array) {
    object_require_fixed(array);
    if (array->kind != OBJECT_ARRAY)
        stop("'%s' is not an array", array->name);
    if (!array->address && array_layout(array, object_own_node(array)).count > 0)
        stop("array '%s' has not been allocated", array->name);
    if (directive_place().line == 0 && array_is_split(array))
        stop("part of '%s' is on a device, so no function can use it", array->name);
}

static void leave_storage(Object *array) {
    residence_end(array);
    if (array->owns_address) {
        identity_drop(array);
        free(array->address);
    }
    array->owns_address = array->starts_as_zeros = false;
}

void accc_xmp_bind(Object *array, void *address) {
    if (!address)
        identity_drop(array);
    if (array->address != address)
        leave_storage(array);
    array->address = address;
    announce_part(array, address);
    if (address)
        identity_give_if_missing(array);
}

void *accc_xmp_malloc(Object *array) {
    object_require_fixed(array);
    Layout layout = array_layout(array, object_own_node(array));
    /* A node outside the array's nodes owns nothing, but the program still gets the extents that it was told. */
    Word count = 1;
    for (int d = 0; d < array->rank; d++)
        count *= interval_length(layout.held[d]);
    leave_storage(array);
    array->address = new_zeroed(count, array->type.size);
    array->starts_as_zeros = true;
    announce_part(array, array->address);
    identity_give_new(array);
    return array->address;
}

void *accc_xmp_allocate(Object *array) {
    void *address = accc_xmp_malloc(array);
    array->owns_address = true;
    return address;
}

static Object *unaligned_array(const char *name, Object *nodes, Word rank, ElementType type) {
    Object *array = object_new(OBJECT_ARRAY, name, rank, nodes);
    array->nodes = nodes;
    array->type = type;
    array->is_fixed = true;
    return array;
}

Object *accc_xmp_replicated(const char *name, void *address, Word rank, const Word *bounds, Word type, Word size) {
    Object *array = unaligned_array(name, NULL, rank, (ElementType){type, size});
    for (int d = 0; d < rank; d++)
        array->dimensions[d] = dimension_whole((Interval){bounds[2 * d], bounds[2 * d + 1]});
    array->address = address;
    return array;
}

Object *array_temporary(const char *name, Object *nodes, int rank, const Dimension *dimensions, ElementType type) {
    Object *array = unaligned_array(name, nodes, rank, type);
    for (int d = 0; d < rank; d++)
        array->dimensions[d] = dimension_without_shadow(&dimensions[d]);
    accc_xmp_allocate(array);
    return array;
}

void array_forget(Object *array) {
    leave_storage(array);
    announce_part(array, NULL);
    identities_drop_all(array);
}
