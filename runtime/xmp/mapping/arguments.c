/* Whether the array that a C function is passed lies in memory as the directives of its parameter say. */
#include "runtime/xmp/mapping/identities.h"
#include "runtime/xmp/mapping/object.h"

/* Of a cyclic dimension that has gaps between a part's blocks, or else 0. */
static Word gap_period(const Dimension *dimension) {
    return dimension->format == FORMAT_CYCLIC && dimension->parts > 1 ? dimension_period(dimension) : 0;
}

static Interval own_indices(const Object *array, int d) {
    int node = object_own_node(array);
    return node == NO_NODE ? (Interval){1, 0} : dimension_owned(&array->dimensions[d], object_part(array, node, d));
}

static bool has_same_shadow(const Dimension *a, const Dimension *b) {
    return a->shadow_below == b->shadow_below && a->shadow_above == b->shadow_above &&
           a->has_full_shadow == b->has_full_shadow;
}

/* The slowest dimension of a parameter may end anywhere, as in plain C. */
static bool has_same_indices(const Object *parameter, const Object *argument, int d) {
    Interval wanted = own_indices(parameter, d), given = own_indices(argument, d);
    if (!interval_length(wanted) || !interval_length(given))
        return true;
    return wanted.lower == given.lower && (wanted.upper == given.upper || d == parameter->rank - 1) &&
           gap_period(&parameter->dimensions[d]) == gap_period(&argument->dimensions[d]);
}

void accc_xmp_check_argument(Object *parameter, const void *address) {
    const Object *argument = identified_array_at(address);
    /* Nothing is known of other storage, or of what a cast has made of an array. */
    if (!argument || argument->type.size != parameter->type.size || argument->rank < parameter->rank)
        return;
    /* A parameter with fewer dimensions has been passed the first row. */
    for (int d = 0; d < parameter->rank; d++) {
        if (!has_same_shadow(&parameter->dimensions[d], &argument->dimensions[d]))
            stop("parameter '%s' must have the same shadow as '%s', which is passed to it", parameter->name,
                 argument->name);
        if (!has_same_indices(parameter, argument, d))
            stop("parameter '%s' must be distributed like '%s', which is passed to it", parameter->name,
                 argument->name);
    }
}
