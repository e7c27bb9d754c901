#include "backends/mncore/mapping/planes.h"

#include "backends/mncore/mapping/lanes.h"

Access access_to_plane(int plane) {
    return (Access){.plane = plane, .index_plane = NO_PLANE};
}

static int add_plane(Segment *segment, Plane plane) {
    Arena *arena = &segment->launch->brief;
    Plane *added = ARENA_NEW(arena, Plane);
    *added = plane;
    LIST_PUSH(arena, segment->planes, added);
    return segment->planes.count - 1;
}

static Plane view_plane(const MnView *view, IrTypeKind type, const char *name) {
    return (Plane){.request = {.contents = MN_OF_VIEW, .type = type, .view = *view, .name = name},
                   .slot_count = view_slot_count(view),
                   .lowest = view->allocation->start,
                   .highest = view->allocation->start + view->allocation->size - 1};
}

static bool takes_in(const Grid *grid, Plane *plane, ViewAccess *access, IrTypeKind type, bool is_store) {
    MnRequest *request = &plane->request;
    int shift;
    if (request->contents != MN_OF_VIEW || request->type != type || plane->is_indexed ||
        !view_take_in(grid, &request->view, access, is_store || request->is_written, mn_type_size(type), &shift))
        return false;
    plane->first_trip += shift;
    if (request->view.layout.rank > grid->rank)
        access->offsets[grid->rank] -= plane->first_trip;
    return true;
}

Access plane_of_view(Segment *segment, ViewAccess access, IrTypeKind type, const char *name, bool is_store) {
    const Grid *grid = &segment->launch->grid;
    int number = 0;
    while (number < segment->planes.count && !takes_in(grid, segment->planes.items[number], &access, type, is_store))
        number++;
    if (number == segment->planes.count)
        add_plane(segment, view_plane(&access.view, type, name));
    Plane *plane = segment->planes.items[number];
    const MnView *view = &plane->request.view;
    int64_t old_count = plane->slot_count;
    plane->slot_count = view_slot_count(view);
    if (plane->slot_count != old_count)
        plane->request.is_overwritten = false;
    if (view->layout.rank > grid->rank)
        plane->slots_per_trip = plane->slot_count / view->layout.axes[grid->rank].block;
    Access result = access_to_plane(number);
    for (int axis = 0; axis < MN_MAX_RANK; axis++)
        result.offsets[axis] = access.offsets[axis];
    return result;
}

int plane_of_whole(Segment *segment, const MnView *view, IrTypeKind type, const char *name) {
    LIST_FOR (plane, segment->planes)
        if (plane->is_indexed && plane->request.view.base == view->base && plane->request.type == type)
            return plane_index;
    Plane plane = view_plane(view, type, name);
    plane.is_indexed = plane.request.needs_lm0 = true;
    return add_plane(segment, plane);
}

static void set_cell_strides(const Grid *grid, Plane *plane, int slots_per_cell) {
    for (int axis = 0; axis < grid->rank; axis++)
        plane->strides[axis] = cell_stride(grid, axis) * slots_per_cell;
}

static Plane table_plane(MnContents contents, MnTable *table, IrTypeKind type) {
    return (Plane){.request = {.contents = contents, .type = type, .table = table}, .slot_count = table->slot_count};
}

static int add_lane_table(Segment *segment, Plane added) {
    const Grid *grid = &segment->launch->grid;
    LIST_FOR (plane, segment->planes)
        if (plane->request.table == added.request.table && plane->request.contents == added.request.contents &&
            plane->request.type == added.request.type)
            return plane_index;
    set_cell_strides(grid, &added, 1);
    added.slots_per_trip = added.strides[grid->rank] = grid->cell_count;
    return add_plane(segment, added);
}

int plane_of_addresses(Segment *segment, MnTable *table, uintptr_t lowest, uintptr_t highest, IrTypeKind type,
                       const char *name) {
    Plane plane = table_plane(MN_OF_ADDRESSES, table, type);
    plane.request.name = name;
    plane.lowest = lowest;
    plane.highest = highest + mn_type_size(type) - 1;
    return add_lane_table(segment, plane);
}

int plane_of_cells(Segment *segment, MnTable *table) {
    return add_lane_table(segment, table_plane(MN_OF_CELLS, table, IR_I64));
}

void need_counter(Segment *segment, int counter) {
    Launch *launch = segment->launch;
    const Grid *grid = &launch->grid;
    if (counter == segment->trips.counter && segment->trips_plane == NO_PLANE) {
        Plane plane = table_plane(MN_OF_CELLS, table_of_trips(launch, segment->trips), IR_I64);
        plane.slots_per_trip = plane.strides[grid->rank] = 1;
        segment->trips_plane = add_plane(segment, plane);
    }
    for (int axis = 0; axis < grid->rank; axis++) {
        if (grid->axes[axis].loop != counter || segment->counter_planes[counter] != NO_PLANE)
            continue;
        Plane plane = table_plane(MN_OF_CELLS, table_of_counter(launch, axis), IR_I64);
        plane.strides[axis] = 1;
        segment->counter_planes[counter] = add_plane(segment, plane);
    }
}

void need_limit(Segment *segment) {
    const Launch *launch = segment->launch;
    if (!launch->limit.counts || segment->limit_plane != NO_PLANE)
        return;
    Plane plane = table_plane(MN_OF_CELLS, launch->limit.counts, IR_I64);
    set_cell_strides(&launch->grid, &plane, 1);
    segment->limit_plane = add_plane(segment, plane);
    need_counter(segment, launch->limit.counter);
}

void need_lanes(Segment *segment) {
    if (segment->lanes_plane != NO_PLANE)
        return;
    Plane plane = table_plane(MN_OF_CELLS, table_of_lanes(segment->launch), IR_BOOL);
    plane.order = BY_PATTERN;
    segment->lanes_plane = add_plane(segment, plane);
}

static int add_scratch(Segment *segment, MnPlane **home, int slots_per_cell, PlaneOrder order) {
    Launch *launch = segment->launch;
    Plane plane = {.order = order, .slot_count = order == BY_CYCLE ? MN_CYCLES : launch->grid.cell_count};
    plane.slot_count *= slots_per_cell;
    if (!*home)
        *home = mn_scratch_new(launch->store, (int)plane.slot_count);
    LIST_FOR (known, segment->planes)
        if (known->request.plane == *home)
            return known_index;
    plane.request = (MnRequest){.contents = MN_OF_SCRATCH, .type = IR_I64, .plane = *home};
    set_cell_strides(&launch->grid, &plane, slots_per_cell);
    return add_plane(segment, plane);
}

int plane_of_variable(Segment *segment, int variable) {
    int *plane = &segment->variable_planes[variable];
    if (*plane == NO_PLANE)
        *plane = add_scratch(segment, &segment->launch->variables[variable], 1, BY_STRIDES);
    return *plane;
}

int plane_of_array(Segment *segment, int array) {
    Launch *launch = segment->launch;
    return add_scratch(segment, &launch->arrays[array], (int)launch->array_lengths[array], BY_STRIDES);
}

int plane_of_temporary(Segment *segment, PlaneOrder order) {
    MnPlane *home = NULL;
    int number = add_scratch(segment, &home, 1, order);
    Plane *plane = segment->planes.items[number];
    plane->is_temporary = plane->request.is_written = plane->request.is_overwritten = true;
    return number;
}
