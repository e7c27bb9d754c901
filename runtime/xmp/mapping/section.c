#include "runtime/xmp/mapping/section.h"

#include <stdlib.h>

enum { FLAGS, FIRST, LAST, STEP, WORDS_PER_SUBSCRIPT };

static Triplet read_indices(const Object *object, Interval bounds, const Word *words) {
    Word flags = words[FLAGS];
    Word shift = flags & ACCC_XMP_FROM_ZERO ? 1 : 0;
    Word first = flags & ACCC_XMP_NO_FIRST ? bounds.lower : words[FIRST] + shift;
    if (flags & ACCC_XMP_SINGLE)
        return (Triplet){first, 1, 1};
    if (words[STEP] == 0)
        stop("a section of '%s' has the step 0", object->name);
    if (flags & ACCC_XMP_NO_LAST)
        return triplet_between(first, bounds.upper, words[STEP]);
    if (!(flags & ACCC_XMP_LENGTH))
        return triplet_between(first, words[LAST] + shift, words[STEP]);
    if (words[LAST] < 0)
        stop("a section of '%s' has the length %lld", object->name, words[LAST]);
    return (Triplet){first, words[LAST], words[STEP]};
}

static Subscript read_subscript(const Object *object, Interval bounds, const Word *words) {
    Word flags = words[FLAGS];
    if (flags & (ACCC_XMP_LOOP_INDEX | ACCC_XMP_OWN))
        return (Subscript){.kind = flags & ACCC_XMP_LOOP_INDEX ? SUBSCRIPT_LOOP_INDEX : SUBSCRIPT_OWN};
    Triplet indices = read_indices(object, bounds, words);
    if (triplet_within(indices, bounds).count != indices.count) {
        bool is_first_outside = indices.first < bounds.lower || indices.first > bounds.upper;
        Word shift = flags & ACCC_XMP_FROM_ZERO ? 1 : 0;
        stop("index %lld is outside '%s', which goes from %lld to %lld there",
             (is_first_outside ? indices.first : triplet_last(indices)) - shift, object->name, bounds.lower - shift,
             bounds.upper - shift);
    }
    return (Subscript){flags & ACCC_XMP_SINGLE ? SUBSCRIPT_SINGLE : SUBSCRIPT_RANGE, indices};
}

Section section_read(Object *object, const Word *words) {
    static const Word whole[WORDS_PER_SUBSCRIPT] = {[FLAGS] = ACCC_XMP_NO_FIRST | ACCC_XMP_NO_LAST, [STEP] = 1};
    object_require_fixed(object);
    Section section = {.object = object};
    for (int d = 0; d < object->rank; d++) {
        const Word *own_words = words ? words + d * WORDS_PER_SUBSCRIPT : whole;
        section.subscripts[d] = read_subscript(object, object->dimensions[d].bounds, own_words);
        section.has_lengths |= own_words[FLAGS] & ACCC_XMP_LENGTH;
    }
    return section;
}

static bool subscript_touches(const Section *section, int dimension, int node) {
    const Object *object = section->object;
    const Subscript *subscript = &section->subscripts[dimension];
    int part = object_part(object, node, dimension);
    if (subscript->kind == SUBSCRIPT_RANGE || subscript->kind == SUBSCRIPT_SINGLE)
        return dimension_skip_to(&object->dimensions[dimension], part, subscript->indices).count > 0;
    int own = object_own_node(object);
    return own != NO_NODE && object_part(object, own, dimension) == part;
}

bool section_touches(const Section *section, int node) {
    for (int d = 0; node != NO_NODE && d < section->object->rank; d++)
        if (!subscript_touches(section, d, node))
            return false;
    return node != NO_NODE;
}

static bool is_in_own_set(const Object *nodes, int node) {
    return nodes->axis_count == nodes->rank || nodes_position(nodes, node, nodes->rank) == nodes->own_set;
}

Group *section_owners(const Section *section, const Group *among) {
    const Group *nodes = section->object->nodes->group;
    int *ranks = new_zeroed(nodes->count, sizeof *ranks);
    int count = 0;
    for (int node = 0; node < nodes->count; node++)
        if ((!among || group_has(among, nodes->ranks[node])) && is_in_own_set(section->object->nodes, node) &&
            section_touches(section, node))
            ranks[count++] = nodes->ranks[node];
    Group *owners = group_of(ranks, count);
    free(ranks);
    return owners;
}

Group *own_group_in(Object *on, const Word *words) {
    Group *executing = executing_group();
    if (!on)
        return executing;
    Section section = section_read(on, words);
    if (!section_touches(&section, object_own_node(on)))
        return NULL;
    Group *group = section_owners(&section, NULL);
    static bool has_warned;
    for (int i = 0; !has_warned && i < group->count; i++) {
        has_warned = !group_has(executing, group->ranks[i]);
        if (has_warned)
            WARN_ONCE("the on clause names node %d, which is outside the executing set; this waits until that node "
                      "comes to a matching directive",
                      group->ranks[i] + 1);
    }
    return group;
}

void accc_xmp_conform(Word length, Word other) {
    length = larger(length, 0);
    other = larger(other, 0);
    if (length != other)
        stop("the sections have unequal lengths: %lld and %lld", length, other);
}
