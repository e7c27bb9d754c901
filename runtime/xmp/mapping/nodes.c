/* The nodes directive. */
#include "runtime/xmp/mapping/section.h"

#include <stdlib.h>

/* The axes of the parent in the order in which they count the new nodes. Those with an asterisk come last. */
typedef struct Choice {
    int axes[MAX_RANK];
    Triplet indices[MAX_RANK];
    int axis_count;
    int count;
} Choice;

static void choose_axes(Choice *choice, const Section *section, bool wants_own) {
    const Object *parent = section->object;
    for (int axis = 0; axis < parent->axis_count; axis++) {
        bool is_own = axis == parent->rank || section->subscripts[axis].kind == SUBSCRIPT_OWN;
        if (is_own != wants_own)
            continue;
        Triplet indices = is_own ? (Triplet){1, parent->dimensions[axis].parts, 1} : section->subscripts[axis].indices;
        choice->axes[choice->axis_count] = axis;
        choice->indices[choice->axis_count++] = indices;
        choice->count *= (int)indices.count;
    }
}

/* A section's own order counts here, so p(4:1:-1) turns the nodes round. */
static Group *chosen_group(const Object *parent, const Choice *choice) {
    int *ranks = new_zeroed(choice->count, sizeof *ranks);
    for (int i = 0; i < choice->count; i++) {
        Word positions[MAX_RANK] = {0};
        Word rest = i;
        for (int a = 0; a < choice->axis_count; a++) {
            Triplet indices = choice->indices[a];
            positions[choice->axes[a]] = indices.first + rest % indices.count * indices.step - 1;
            rest /= indices.count;
        }
        Word node = 0;
        for (int axis = parent->axis_count - 1; axis >= 0; axis--)
            node = node * parent->dimensions[axis].parts + positions[axis];
        ranks[i] = parent->group->ranks[node];
    }
    Group *group = group_of(ranks, choice->count);
    free(ranks);
    return group;
}

static int own_set(const Object *parent, const Choice *choice, int first_own) {
    int node = (int)larger(object_own_node(parent), 0);
    int set = 0;
    for (int a = choice->axis_count - 1; a >= first_own; a--) {
        int axis = choice->axes[a];
        set = set * parent->dimensions[axis].parts +
              (axis == parent->rank ? parent->own_set : nodes_position(parent, node, axis));
    }
    return set;
}

/* Sets the group, and returns how many of its members one node sees as these nodes. */
static int choose_group(Object *nodes, const Word *words) {
    if (nodes->origin != ACCC_XMP_OF_SECTION) {
        nodes->group = nodes->origin == ACCC_XMP_OF_ALL ? group_of_all() : executing_group();
        return nodes->group->count;
    }
    Section section = section_read(nodes->parent, words);
    if (nodes->parent->kind != OBJECT_NODES)
        stop("'%s' is not a node array", nodes->parent->name);
    for (int d = 0; d < nodes->parent->rank; d++)
        nodes->parent_section[d] = section.subscripts[d].indices;
    Choice choice = {.count = 1};
    choose_axes(&choice, &section, false);
    int count = choice.count, first_own = choice.axis_count;
    choose_axes(&choice, &section, true);
    nodes->own_set = own_set(nodes->parent, &choice, first_own);
    nodes->group = chosen_group(nodes->parent, &choice);
    return count;
}

/* Returns what the asterisk stands for. */
static Word check_count(const Object *nodes, const Word *extents, int count) {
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
    if (has_asterisk ? count == 0 || count % product != 0 : count != product)
        stop("'%s' needs %s%lld node%s, but %s %d", nodes->name, has_asterisk ? "a multiple of " : "", product,
             product == 1 ? "" : "s", sources[nodes->origin], count);
    return count / product;
}

static void add_axis(Object *nodes, Word extent) {
    if (nodes->axis_count == MAX_RANK)
        stop("'%s' has too many dimensions", nodes->name);
    int axis = nodes->axis_count++;
    Interval bounds = {1, extent};
    nodes->dimensions[axis] = (Dimension){
        .bounds = bounds, .dealt = bounds, .format = FORMAT_BLOCK, .node_axis = axis, .parts = (int)extent, .width = 1};
}

Object *accc_xmp_nodes(const char *name, Word rank, const Word *extents, Word origin, Object *parent,
                       const Word *section) {
    Object *nodes = object_new(OBJECT_NODES, name, rank, origin == ACCC_XMP_OF_SECTION ? parent : NULL);
    nodes->nodes = nodes;
    nodes->origin = origin;
    int count = choose_group(nodes, section);
    Word rest = check_count(nodes, extents, count);
    for (int d = 0; d < rank; d++)
        add_axis(nodes, extents[d] == ACCC_XMP_ANY_EXTENT ? rest : extents[d]);
    if (nodes->group->count > count)
        add_axis(nodes, nodes->group->count / count);
    nodes->is_fixed = true;
    return nodes;
}
