/* The nodes directive. */
#include "runtime/xmp/section.h"

#include <stdlib.h>

/* A section's own order counts here, so p(4:1:-1) turns the nodes round. */
static Group *group_in_order_of(const Section *section) {
    const Object *parent = section->object;
    int count = 1;
    for (int d = 0; d < parent->rank; d++) {
        if (section->subscripts[d].kind == SUBSCRIPT_OWN)
            stop("nodes cannot be declared on a section of '%s' with '*'", parent->name);
        count *= (int)section->subscripts[d].indices.count;
    }
    int *ranks = new_zeroed(count, sizeof *ranks);
    for (int i = 0; i < count; i++) {
        Word node = 0, stride = 1, rest = i;
        for (int d = 0; d < parent->rank; d++) {
            Triplet indices = section->subscripts[d].indices;
            node += (indices.first + rest % indices.count * indices.step - 1) * stride;
            rest /= indices.count;
            stride *= parent->dimensions[d].parts;
        }
        ranks[i] = parent->group->ranks[node];
    }
    Group *group = group_of(ranks, count);
    free(ranks);
    return group;
}

static Group *choose_group(Object *nodes, const Word *words) {
    if (nodes->origin != ACCC_XMP_OF_SECTION)
        return nodes->origin == ACCC_XMP_OF_ALL ? group_of_all() : executing_group();
    Section section = section_read(nodes->parent, words);
    for (int d = 0; d < nodes->parent->rank; d++)
        nodes->parent_section[d] = section.subscripts[d].indices;
    return nodes->parent->kind == OBJECT_NODES ? group_in_order_of(&section) : section_owners(&section, NULL);
}

/* Returns what the asterisk stands for. */
static Word check_count(const Object *nodes, const Word *extents) {
    static const char *const sources[] = {[ACCC_XMP_OF_ALL] = "the program runs on",
                                          [ACCC_XMP_OF_EXECUTING] = "the executing set has",
                                          [ACCC_XMP_OF_SECTION] = "the section has"};
    Word product = 1;
    bool has_asterisk = false;
    for (int d = 0; d < nodes->rank; d++) {
        if (extents[d] == ACCC_XMP_ANY_EXTENT && !has_asterisk)
            has_asterisk = true;
        else if (extents[d] < 1 || __builtin_mul_overflow(product, extents[d], &product))
            stop("nodes '%s' cannot have the extent %lld", nodes->name, extents[d]);
    }
    int count = nodes->group->count;
    if (has_asterisk ? count == 0 || count % product != 0 : count != product)
        stop("'%s' needs %s%lld node%s, but %s %d", nodes->name, has_asterisk ? "a multiple of " : "", product,
             product == 1 ? "" : "s", sources[nodes->origin], count);
    return count / product;
}

Object *accc_xmp_nodes(const char *name, Word rank, const Word *extents, Word origin, Object *parent,
                       const Word *section) {
    Object *nodes = object_new(OBJECT_NODES, name, rank, origin == ACCC_XMP_OF_SECTION ? parent : NULL);
    nodes->nodes = nodes;
    nodes->origin = origin;
    nodes->group = choose_group(nodes, section);
    Word rest = check_count(nodes, extents);
    for (int d = 0; d < rank; d++) {
        Interval bounds = {1, extents[d] == ACCC_XMP_ANY_EXTENT ? rest : extents[d]};
        nodes->dimensions[d] = (Dimension){.bounds = bounds,
                                           .dealt = bounds,
                                           .format = FORMAT_BLOCK,
                                           .node_axis = d,
                                           .parts = (int)bounds.upper,
                                           .width = 1};
    }
    nodes->is_fixed = true;
    return nodes;
}
