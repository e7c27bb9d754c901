/* The reduction clause of a loop. */
#include "runtime/xmp/communication/collectives.h"
#include "runtime/xmp/mapping/section.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A variable that says where the extreme value was found. */
typedef struct Location {
    void *address;
    ElementType type;
    Word step;
    void *before;
} Location;

typedef struct Reduction {
    Storage variable;
    Word count;
    ElementType type;
    Word operation;
    void *before; /* The value before the loop, where it must not count more than once. */
    Location *locations;
    int location_count;
    struct Reduction *outer;
} Reduction;

static Reduction *innermost;

static bool has_locations(Word operation) {
    return operation >= ACCC_XMP_FIRST_MAX;
}

static void *read_variable(const Reduction *reduction) {
    void *values = resized(NULL, reduction->count, reduction->type.size);
    storage_read(&reduction->variable, reduction->count, values);
    return values;
}

void accc_xmp_reduction_begin(void *address, Word count, Word kind, Word size, Word operation, Word flags) {
    Reduction *reduction = new_zeroed(1, sizeof *reduction);
    *reduction = (Reduction){.variable = storage_of_variable(address, size, flags & ACCC_XMP_ON_DEVICE),
                             .count = count,
                             .type = {kind, size},
                             .operation = operation,
                             .outer = innermost};
    innermost = reduction;
    if (executing_group()->count == 1 || is_idempotent(operation))
        return;
    reduction->before = read_variable(reduction);
    void *identities = new_identities(reduction->type, operation, count);
    storage_write(&reduction->variable, count, identities);
    free(identities);
}

void accc_xmp_reduction_place(void *address, Word kind, Word size, Word step) {
    Reduction *reduction = innermost;
    reduction->locations = with_room(reduction->locations, reduction->location_count, sizeof(Location));
    reduction->locations[reduction->location_count++] =
        (Location){address, {kind, size}, step, memcpy(new_zeroed(1, size), address, size)};
}

static bool is_combined_along(const Section *section, int axis) {
    for (int d = 0; d < section->object->rank; d++) {
        SubscriptKind kind = section->subscripts[d].kind;
        if (section->object->dimensions[d].node_axis == axis)
            return kind == SUBSCRIPT_LOOP_INDEX || kind == SUBSCRIPT_SINGLE;
    }
    return false;
}

/* Nodes that differ along another axis have run the same iterations, so they reduce apart. */
static bool reduce_together(const Section *section, int rank, int other_rank) {
    const Object *nodes = section->object->nodes;
    int node = nodes->group->indices[rank], other = nodes->group->indices[other_rank];
    for (int axis = 0; axis < nodes->axis_count; axis++) {
        if (is_combined_along(section, axis))
            continue;
        /* One that is not among the nodes has run nothing, and learns the result from the first of them. */
        if (nodes_position(nodes, (int)larger(node, 0), axis) != nodes_position(nodes, (int)larger(other, 0), axis))
            return false;
    }
    return true;
}

static Group *reducing_group(Object *on, const Word *words) {
    Group *executing = executing_group();
    if (!on)
        return executing;
    Section section = section_read(on, words);
    int *ranks = new_zeroed(executing->count, sizeof *ranks);
    int count = 0;
    for (int i = 0; i < executing->count; i++)
        if (reduce_together(&section, world.rank, executing->ranks[i]))
            ranks[count++] = executing->ranks[i];
    Group *group = group_of(ranks, count);
    free(ranks);
    return group;
}

/* A node's candidate is its value, whether its loop has set the locations, and those, each in a field of its own. */
static Word field_size(Word bytes) {
    return divide_up(bytes, _Alignof(max_align_t)) * _Alignof(max_align_t);
}

static Word locations_offset(const Reduction *reduction) {
    return field_size(reduction->type.size + 1);
}

static bool is_better(const Reduction *reduction, const char *candidate, const char *best) {
    Word operation = reduction->operation;
    const Arithmetic *arithmetic = arithmetic_of(reduction->type);
    if (!arithmetic->compare)
        stop("complex numbers have no maximum or minimum");
    int order = arithmetic->compare(candidate, best);
    if (order != 0)
        return (order > 0) == (operation == ACCC_XMP_FIRST_MAX || operation == ACCC_XMP_LAST_MAX);
    if (candidate[reduction->type.size] != best[reduction->type.size])
        return candidate[reduction->type.size];
    bool wants_last = operation == ACCC_XMP_LAST_MAX || operation == ACCC_XMP_LAST_MIN;
    Word offset = locations_offset(reduction);
    for (int i = 0; i < reduction->location_count; i++) {
        const Location *location = &reduction->locations[i];
        order = location->step ? arithmetic_of(location->type)->compare(candidate + offset, best + offset) : 0;
        if (order != 0)
            return ((order > 0) == (location->step > 0)) == wants_last;
        offset += field_size(location->type.size);
    }
    return wants_last;
}

static void reduce_with_locations(const Reduction *reduction, Group *group) {
    const Location *end = reduction->locations + reduction->location_count;
    Word bytes = locations_offset(reduction);
    for (const Location *location = reduction->locations; location < end; location++)
        bytes += field_size(location->type.size);
    char *own = new_zeroed(1, bytes);
    storage_read(&reduction->variable, 1, own);
    char *field = own + locations_offset(reduction);
    for (const Location *location = reduction->locations; location < end; field += field_size(location++->type.size)) {
        memcpy(field, location->address, location->type.size);
        own[reduction->type.size] |= memcmp(field, location->before, location->type.size) != 0;
    }

    char *candidates = group_collect(group, own, bytes);
    const char *best = candidates;
    for (int i = 1; i < group->count; i++)
        if (is_better(reduction, candidates + i * bytes, best))
            best = candidates + i * bytes;

    storage_write(&reduction->variable, 1, best);
    best += locations_offset(reduction);
    for (const Location *location = reduction->locations; location < end; best += field_size(location++->type.size))
        memcpy(location->address, best, location->type.size);
    free(candidates);
    free(own);
}

static void reduce_values(const Reduction *reduction, Group *group) {
    void *values = read_variable(reduction);
    group_reduce(group, values, reduction->count, reduction->type, reduction->operation);
    if (reduction->before)
        arithmetic_of(reduction->type)->combine(reduction->operation, values, reduction->before, reduction->count);
    storage_write(&reduction->variable, reduction->count, values);
    free(values);
}

void accc_xmp_reduction_end(void *address, Object *on, const Word *section) {
    Reduction *reduction = innermost;
    assert(reduction);
    innermost = reduction->outer;
    reduction->variable.address = address;
    double begin = accc_trace_begin();
    if (executing_group()->count > 1)
        (has_locations(reduction->operation) ? reduce_with_locations : reduce_values)(reduction,
                                                                                      reducing_group(on, section));
    trace_since(begin, "reduction", reduction->count * reduction->type.size);
    for (int i = 0; i < reduction->location_count; i++)
        free(reduction->locations[i].before);
    free(reduction->locations);
    free(reduction->before);
    free(reduction);
}
