#include "runtime/xmp/support/triplet.h"

#include <stdlib.h>

Triplet triplet_between(Word first, Word last, Word step) {
    Word distance = step > 0 ? last - first : first - last;
    return (Triplet){first, distance < 0 ? 0 : distance / llabs(step) + 1, step};
}

Triplet triplet_after(Triplet triplet, Word skipped) {
    return (Triplet){triplet.first + skipped * triplet.step, larger(triplet.count - skipped, 0), triplet.step};
}

Triplet triplet_thinned(Triplet triplet, Word spacing) {
    return (Triplet){triplet.first, divide_up(triplet.count, spacing), triplet.step * spacing};
}

Triplet triplet_within(Triplet triplet, Interval interval) {
    bool is_rising = triplet.step > 0;
    Word gap = is_rising ? interval.lower - triplet.first : triplet.first - interval.upper;
    Triplet rest = triplet_after(triplet, larger(divide_up(gap, llabs(triplet.step)), 0));
    Triplet inside = triplet_between(rest.first, is_rising ? interval.upper : interval.lower, rest.step);
    inside.count = smaller(inside.count, rest.count);
    return inside;
}

Triplet triplet_like(Triplet target, Triplet all, Triplet some) {
    return (Triplet){target.first + (some.first - all.first) / all.step * target.step, some.count,
                     some.step / all.step * target.step};
}
