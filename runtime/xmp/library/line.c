#include "runtime/xmp/library/line.h"

#include "runtime/xmp/communication/gmove.h"
#include "runtime/xmp/communication/operations.h"
#include "runtime/xmp/mapping/array.h"

#include <stdlib.h>

Object *line_up(Object *array) {
    array_require_storage(array);
    Object *nodes =
        accc_xmp_nodes("the executing set", 1, &(Word){ACCC_XMP_ANY_EXTENT}, ACCC_XMP_OF_EXECUTING, NULL, NULL);
    Dimension dimensions[MAX_RANK];
    for (int d = 0; d < array->rank; d++)
        dimensions[d] = dimension_whole(array->dimensions[d].bounds);
    Dimension *slowest = &dimensions[array->rank - 1];
    *slowest = (Dimension){.bounds = slowest->bounds,
                           .dealt = slowest->bounds,
                           .format = FORMAT_BLOCK,
                           .node_axis = 0,
                           .parts = nodes->group->count,
                           .width = divide_up(slowest->width, nodes->group->count)};
    Object *line = array_temporary(array->name, nodes, array->rank, dimensions, array->type);
    accc_xmp_release(nodes);
    gmove_whole(line, array);
    return line;
}

Word line_count(const Object *line, int node) {
    return array_layout(line, node).count;
}

Word line_own_count(const Object *line) {
    return line_count(line, object_own_node(line));
}

Word element_count(const Object *array) {
    Word count = 1;
    for (int d = 0; d < array->rank; d++)
        count *= interval_length(array->dimensions[d].bounds);
    return count;
}

/* Who asks whom for which elements. Lists of either side are sorted by node, and `starts` says where each begins. */
typedef struct Route {
    Group *group;
    Word *asked_starts, *served_starts;
    Word *slots;  /* For each of this node's positions, its place in the sorted list. */
    Word *served; /* Offsets in this node's storage. */
} Route;

static void swap_lists(const Group *group, const void *out, const Word *out_starts, void *in, const Word *in_starts,
                       Word size) {
    Operation operation = {0};
    for (int node = 0; node < group->count; node++) {
        operation_receive(&operation, (char *)in + in_starts[node] * size,
                          (in_starts[node + 1] - in_starts[node]) * size, group->ranks[node], TAG_EXCHANGE);
        operation_send(&operation, (const char *)out + out_starts[node] * size,
                       (out_starts[node + 1] - out_starts[node]) * size, group->ranks[node], TAG_EXCHANGE);
    }
    operation_finish(&operation);
}

static void counts_to_starts(Word *starts, int count) {
    for (int node = 0; node < count; node++)
        starts[node + 1] += starts[node];
}

static Route route_to(const Object *line, const Word *positions, Word count) {
    Group *group = line->nodes->group;
    Word block = line_count(line, 0);
    Route route = {.group = group,
                   .asked_starts = new_zeroed(group->count + 1, sizeof(Word)),
                   .served_starts = new_zeroed(group->count + 1, sizeof(Word)),
                   .slots = new_zeroed(count, sizeof(Word))};
    for (Word i = 0; i < count; i++)
        route.slots[i] = route.asked_starts[positions[i] / block + 1]++;
    Operation counting = {0};
    MPI_Ialltoall(route.asked_starts + 1, 1, MPI_LONG_LONG, route.served_starts + 1, 1, MPI_LONG_LONG,
                  group_communicator(group), operation_request(&counting));
    operation_finish(&counting);
    counts_to_starts(route.asked_starts, group->count);
    counts_to_starts(route.served_starts, group->count);

    Word *asked = new_zeroed(count, sizeof(Word));
    for (Word i = 0; i < count; i++) {
        route.slots[i] += route.asked_starts[positions[i] / block];
        asked[route.slots[i]] = positions[i] % block;
    }
    route.served = new_zeroed(route.served_starts[group->count], sizeof(Word));
    swap_lists(group, asked, route.asked_starts, route.served, route.served_starts, sizeof(Word));
    free(asked);
    return route;
}

static void route_free(Route *route) {
    free(route->asked_starts);
    free(route->served_starts);
    free(route->slots);
    free(route->served);
}

void line_fetch(const Object *line, const Word *positions, Word count, void *values) {
    Route route = route_to(line, positions, count);
    Word size = line->type.size, served_count = route.served_starts[route.group->count];
    char *out = new_zeroed(served_count, size), *in = new_zeroed(count, size);
    elements_pick(out, line->address, route.served, served_count, size);
    swap_lists(route.group, out, route.served_starts, in, route.asked_starts, size);
    elements_pick(values, in, route.slots, count, size);
    free(out);
    free(in);
    route_free(&route);
}

void line_store(Object *line, const Word *positions, Word count, const void *values) {
    Route route = route_to(line, positions, count);
    Word size = line->type.size, served_count = route.served_starts[route.group->count];
    char *out = new_zeroed(count, size), *in = new_zeroed(served_count, size);
    elements_place(out, route.slots, values, count, size);
    swap_lists(route.group, out, route.asked_starts, in, route.served_starts, size);
    elements_place(line->address, route.served, in, served_count, size);
    free(out);
    free(in);
    route_free(&route);
}
