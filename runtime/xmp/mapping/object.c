#include "runtime/xmp/mapping/object.h"

#include "runtime/xmp/mapping/array.h"
#include "runtime/xmp/split/split.h"

#include <stdlib.h>
#include <string.h>

static Word live_count;

Object *object_new(ObjectKind kind, const char *name, Word rank, Object *parent) {
    world_start();
    if (rank > MAX_RANK)
        stop("'%s' has %lld dimensions, and the limit is %d", name, rank, MAX_RANK);
    Object *object = new_zeroed(1, sizeof *object);
    object->kind = kind;
    object->name = memcpy(new_zeroed(strlen(name) + 1, 1), name, strlen(name));
    object->references = 1;
    object->rank = (int)rank;
    object->parent = object_retain(parent);
    live_count++;
    return object;
}

Object *object_retain(Object *object) {
    if (object)
        object->references++;
    return object;
}

void accc_xmp_release(Object *object) {
    if (!object || --object->references > 0)
        return;
    if (object->kind == OBJECT_ARRAY)
        array_forget(object);
    for (int d = 0; object->kind == OBJECT_TEMPLATE && d < object->rank; d++)
        free(object->dimensions[d].starts);
    split_free(object->split);
    accc_xmp_release(object->parent);
    free(object->name);
    free(object);
    live_count--;
}

bool objects_exist(void) {
    return live_count > 0;
}

void object_require_fixed(const Object *object) {
    if (!object)
        stop("an XcalableMP object is used before its declaration has been executed");
    if (object->is_fixed)
        return;
    if (object->kind == OBJECT_ARRAY)
        stop("array '%s' has not been allocated", object->name);
    if (!object->nodes)
        stop("template '%s' has not been distributed", object->name);
    stop("template '%s' is used before its template_fix", object->name);
}

int object_own_node(const Object *object) {
    return object->nodes ? group_own_index(object->nodes->group) : 0;
}

int nodes_position(const Object *nodes, int node, int axis) {
    for (int a = 0; a < axis; a++)
        node /= nodes->dimensions[a].parts;
    return node % nodes->dimensions[axis].parts;
}

int object_part(const Object *object, int node, int dimension) {
    int axis = object->dimensions[dimension].node_axis;
    return axis == NO_AXIS ? 0 : nodes_position(object->nodes, node, axis);
}

static bool is_replicated_along(const Object *object, int axis) {
    for (int d = 0; d < object->rank; d++)
        if (object->dimensions[d].node_axis == axis)
            return false;
    return true;
}

int object_node_in_copy(const Object *object, int node, int of_copy) {
    const Object *nodes = object->nodes;
    int found = 0;
    for (int axis = nodes ? nodes->axis_count - 1 : -1; axis >= 0; axis--) {
        int model = is_replicated_along(object, axis) ? of_copy : node;
        found = found * nodes->dimensions[axis].parts + nodes_position(nodes, model, axis);
    }
    return found;
}

bool object_shares_copy(const Object *object, int node, int other) {
    return object_node_in_copy(object, node, other) == node;
}
