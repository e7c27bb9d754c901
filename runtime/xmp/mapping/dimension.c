#include "runtime/xmp/mapping/dimension.h"

#include <stdlib.h>

Dimension dimension_whole(Interval bounds) {
    return (Dimension){.bounds = bounds,
                       .dealt = bounds,
                       .format = FORMAT_WHOLE,
                       .node_axis = NO_AXIS,
                       .parts = 1,
                       .width = larger(interval_length(bounds), 1)};
}

int dimension_owner(const Dimension *dimension, Word index) {
    Word offset = index - dimension->dealt.lower;
    if (dimension->format != FORMAT_GBLOCK)
        return (int)(offset / dimension->width % dimension->parts);
    int low = 0, high = dimension->parts - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (offset < dimension->starts[middle + 1])
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

Interval dimension_block(const Dimension *dimension, int part) {
    Word origin = dimension->dealt.lower;
    if (dimension->format == FORMAT_GBLOCK)
        return (Interval){origin + dimension->starts[part], origin + dimension->starts[part + 1] - 1};
    Word lower = origin + part * dimension->width;
    return (Interval){lower, smaller(lower + dimension->width - 1, dimension->dealt.upper)};
}

/* The block of a part that holds the index, or else the nearest one in that direction if the part has several. */
static Interval block_from(const Dimension *dimension, int part, Word index, Word direction) {
    if (dimension->parts == 1)
        return dimension->dealt;
    if (dimension->format != FORMAT_CYCLIC)
        return dimension_block(dimension, part);
    Word period = dimension_period(dimension);
    Word lower = dimension->dealt.lower + part * dimension->width;
    Word upper = lower + dimension->width - 1;
    Word turn = direction > 0 ? divide_up(index - upper, period) : divide_down(index - lower, period);
    return (Interval){lower + turn * period, upper + turn * period};
}

Triplet dimension_skip_to(const Dimension *dimension, int part, Triplet triplet) {
    /* A step of several blocks may pass over many of the part's. */
    while (triplet.count > 0) {
        Triplet inside = triplet_within(triplet, block_from(dimension, part, triplet.first, triplet.step));
        triplet = triplet_after(triplet, (inside.first - triplet.first) / triplet.step);
        if (inside.count > 0)
            break;
        if (dimension->format != FORMAT_CYCLIC || dimension->parts == 1)
            triplet.count = 0;
    }
    return triplet;
}

static Word greatest_common_divisor(Word a, Word b) {
    return b == 0 ? a : greatest_common_divisor(b, a % b);
}

Word dimension_spacing(const Dimension *dimension, Word step) {
    if (dimension->format != FORMAT_CYCLIC || dimension->width > 1)
        return 0;
    return dimension->parts / greatest_common_divisor(dimension->parts, llabs(step));
}

bool dimension_take(const Dimension *dimension, int part, Triplet *rest, Triplet *taken) {
    *rest = dimension_skip_to(dimension, part, *rest);
    if (rest->count == 0)
        return false;
    Word spacing = dimension_spacing(dimension, rest->step);
    if (spacing)
        *taken = triplet_thinned(*rest, spacing);
    else
        *taken = triplet_within(*rest, block_from(dimension, part, rest->first, rest->step));
    *rest = triplet_after(*rest, spacing ? rest->count : taken->count);
    return true;
}

Interval dimension_owned(const Dimension *dimension, int part) {
    Interval bounds = dimension->bounds;
    Triplet rising = dimension_skip_to(dimension, part, triplet_between(bounds.lower, bounds.upper, 1));
    if (rising.count == 0)
        return (Interval){1, 0};
    return (Interval){rising.first,
                      dimension_skip_to(dimension, part, triplet_between(bounds.upper, bounds.lower, -1)).first};
}

Word dimension_local_index(const Dimension *dimension, Word index) {
    if (!dimension_is_compressed(dimension))
        return index;
    Word offset = index - dimension->dealt.lower;
    return offset / dimension_period(dimension) * dimension->width + offset % dimension->width;
}

Word dimension_global_index(const Dimension *dimension, int part, Word local) {
    if (!dimension_is_compressed(dimension))
        return local;
    Word width = dimension->width;
    return dimension->dealt.lower + local / width * dimension_period(dimension) + part * width + local % width;
}

Interval dimension_widened(const Dimension *dimension, int part, Word below, Word above) {
    Interval block = dimension_block(dimension, part);
    if (interval_length(block) == 0)
        return (Interval){1, 0};
    block = interval_meet(block, dimension->bounds);
    return (Interval){block.lower - below, block.upper + above};
}

Interval dimension_held(const Dimension *dimension, int part) {
    if (dimension->has_full_shadow)
        return dimension->bounds;
    if (dimension->format != FORMAT_CYCLIC)
        return dimension_widened(dimension, part, dimension->shadow_below, dimension->shadow_above);
    Interval owned = dimension_owned(dimension, part);
    if (interval_length(owned) == 0)
        return owned;
    return (Interval){dimension_local_index(dimension, owned.lower), dimension_local_index(dimension, owned.upper)};
}

Word dimension_owned_count(const Dimension *dimension, int part) {
    Dimension bare = dimension_without_shadow(dimension);
    return interval_length(dimension_held(&bare, part));
}

Dimension dimension_without_shadow(const Dimension *dimension) {
    Dimension bare = *dimension;
    bare.shadow_below = bare.shadow_above = 0;
    bare.has_full_shadow = false;
    return bare;
}
