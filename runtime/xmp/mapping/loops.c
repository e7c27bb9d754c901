/* Which iterations of a loop are this node's. */
#include "runtime/xmp/mapping/object.h"

static Triplet own_iterations(const Dimension *dimension, int part, Triplet all) {
    Triplet rest = dimension_skip_to(dimension, part, triplet_within(all, dimension_owned(dimension, part)));
    return triplet_thinned(rest, larger(dimension_spacing(dimension, all.step), 1));
}

void accc_xmp_narrow(Object *on, Word d, Word offset, Word *range) {
    object_require_fixed(on);
    if (range[2] == 0)
        stop("the loop has the step 0");
    const Dimension *dimension = &on->dimensions[d];
    Triplet all = triplet_between(range[0] + offset, range[1] + offset, range[2]);
    if (!on->has_warned && triplet_within(all, dimension->bounds).count != all.count) {
        on->has_warned = true;
        WARN_ONCE("the loop reaches from %lld to %lld of '%s', and no node runs the iterations outside %lld to %lld",
                  all.first, triplet_last(all), on->name, dimension->bounds.lower, dimension->bounds.upper);
    }
    int node = object_own_node(on);
    Triplet own = node == NO_NODE ? (Triplet){0} : own_iterations(dimension, object_part(on, node, (int)d), all);
    if (own.count == 0) {
        range[0] = all.step > 0;
        range[1] = all.step < 0;
        return;
    }
    range[0] = own.first - offset;
    range[1] = triplet_last(own) - offset;
    range[2] = own.step;
}

Word accc_xmp_owns(Object *on, Word d, Word index) {
    object_require_fixed(on);
    const Dimension *dimension = &on->dimensions[d];
    int node = object_own_node(on);
    return node != NO_NODE && index >= dimension->bounds.lower && index <= dimension->bounds.upper &&
           dimension_owner(dimension, index) == object_part(on, node, (int)d);
}

void accc_xmp_part(Object *on, Word d, Word *words) {
    object_require_fixed(on);
    const Dimension *dimension = &on->dimensions[d];
    int node = object_own_node(on);
    Interval owned = node == NO_NODE ? (Interval){1, 0} : dimension_owned(dimension, object_part(on, node, (int)d));
    bool is_cyclic = dimension->format == FORMAT_CYCLIC;
    /* An array may start in the middle of a block, and the turns count from the block's start. */
    if (is_cyclic && interval_length(owned) > 0)
        owned.lower -= (owned.lower - dimension->dealt.lower) % dimension->width;
    *words++ = owned.lower;
    *words++ = owned.upper;
    *words++ = is_cyclic ? dimension_period(dimension) : 1;
    *words++ = is_cyclic ? dimension->width : 1;
    *words++ = dimension->bounds.lower;
    *words = dimension->bounds.upper;
}
