#include "backends/mncore/mapping/views.h"

#include "backends/mncore/mapping/lanes.h"

#include <stdlib.h>
#include <string.h>

enum { WIDEST_HALO = 4, FURTHEST_TRIP = 16 };

static void add_local_axis(MnView *view, int64_t length, int64_t stride) {
    int axis = view->layout.rank++;
    view->layout.axes[axis] = (MnAxis){.extent = length, .block = length, .units = {1, 1, 1, 1}};
    view->strides[axis] = stride;
    view->end[axis] = length;
}

/* In the coordinates of the whole grid. */
static MnView whole_grid_view(const Launch *launch, const MnAllocation *allocation, const Linear *form, Trips trips,
                              int size) {
    const Grid *grid = &launch->grid;
    MnView view = {.allocation = allocation, .base = (uintptr_t)form->constant, .layout = grid->layout};
    for (int axis = 0; axis < grid->rank; axis++) {
        const GridAxis *along = &grid->axes[axis];
        int64_t factor = along->loop == NO_LOOP ? size : form->per_loop[along->loop];
        view.strides[axis] = along->is_reversed ? -factor : factor;
        view.base -= (uintptr_t)view.strides[axis] * (along->is_reversed ? along->end - 1 : along->first);
        view.end[axis] = along->extent;
    }
    if (form->per_trip)
        add_local_axis(&view, trips.count, form->per_trip);
    return view;
}

static void move_to_tile(const Grid *grid, MnView *view) {
    for (int axis = 0; axis < grid->rank; axis++) {
        view->base += (uintptr_t)view->strides[axis] * grid->origin[axis];
        view->first[axis] -= grid->origin[axis];
        view->end[axis] -= grid->origin[axis];
    }
}

/* The axes that move, by descending size of stride. */
static int order_axes(const MnView *view, int *order) {
    int count = 0;
    for (int axis = 0; axis < view->layout.rank; axis++) {
        if (view->end[axis] - view->first[axis] < 2)
            continue;
        int at = count++;
        for (; at > 0 && llabs(view->strides[order[at - 1]]) < llabs(view->strides[axis]); at--)
            order[at] = order[at - 1];
        order[at] = axis;
    }
    return count;
}

static int64_t divide_down(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

static int64_t divide_to_nearest(int64_t a, int64_t b) {
    return divide_down(a + b / 2, b);
}

/* Reads the distance from the start of the allocation as a subscript on each axis. A small one is a neighbour, and so
 * is one near a multiple of the extent, as in u(i, j + 1, 2). */
static void find_offsets(const Grid *grid, ViewAccess *access) {
    MnView *view = &access->view;
    int order[MN_MAX_RANK], count = order_axes(view, order);
    while (count > 0 && view->strides[order[count - 1]] == 0)
        count--;
    int64_t distance = (int64_t)(view->base - view->allocation->start);
    for (int i = 0; i < count && view->strides[order[i]] > 0; i++) {
        int axis = order[i];
        const GridAxis *along = &grid->axes[axis];
        int64_t stride = view->strides[axis];
        int64_t offset = i + 1 == count ? divide_down(distance, stride) : divide_to_nearest(distance, stride);
        distance -= offset * stride;
        if (llabs(offset) > WIDEST_HALO)
            offset -= divide_to_nearest(offset, along->extent) * along->extent;
        if (llabs(offset) > WIDEST_HALO || llabs(offset) > view->layout.axes[axis].block)
            continue;
        view->has_corners |= offset && !mn_halo_covers(&(MnHalo){0}, &view->halo);
        access->offsets[axis] = (int)offset;
        view->base -= (uintptr_t)(offset * stride);
        view->halo.below[axis] = offset < 0 ? (int)-offset : 0;
        view->halo.above[axis] = offset > 0 ? (int)offset : 0;
        view->first[axis] = along->first + offset < 0 ? along->first + offset : 0;
        view->end[axis] = along->end + offset > along->extent ? along->end + offset : along->extent;
    }
}

ViewAccess view_for_load(const Launch *launch, const MnAllocation *allocation, const Linear *form, Trips trips,
                         int size) {
    ViewAccess access = {.view = whole_grid_view(launch, allocation, form, trips, size)};
    /* Across trips a lane can come back to what it has stored, of which a halo would hold the old value. */
    if (!form->per_trip)
        find_offsets(&launch->grid, &access);
    move_to_tile(&launch->grid, &access.view);
    return access;
}

static bool has_each_address_once(const MnView *view, int size) {
    int order[MN_MAX_RANK];
    int64_t span = size;
    for (int i = order_axes(view, order) - 1; i >= 0; i--) {
        int axis = order[i];
        if (llabs(view->strides[axis]) < span)
            return false;
        span += llabs(view->strides[axis]) * (view->end[axis] - view->first[axis] - 1);
    }
    return true;
}

bool view_for_store(const Launch *launch, const MnAllocation *allocation, const Linear *form, Trips trips, int size,
                    ViewAccess *access) {
    const Grid *grid = &launch->grid;
    *access = (ViewAccess){.view = whole_grid_view(launch, allocation, form, trips, size)};
    if (!has_each_address_once(&access->view, size)) {
        for (int axis = 0; axis < grid->rank; axis++) {
            access->view.first[axis] = grid->axes[axis].first;
            access->view.end[axis] = grid->axes[axis].end;
        }
    }
    move_to_tile(grid, &access->view);
    return has_each_address_once(&access->view, size);
}

MnView view_of_whole(const Launch *launch, const MnAllocation *allocation, uintptr_t member, int size) {
    int64_t skipped = (int64_t)((member - allocation->start) % (unsigned)size);
    MnView view = {.allocation = allocation, .base = allocation->start + skipped, .layout = launch->grid.layout};
    add_local_axis(&view, (allocation->size - skipped) / size, size);
    return view;
}

static bool are_alike(const Grid *grid, const MnView *a, const MnView *b) {
    size_t size = (size_t)grid->rank * sizeof(int64_t);
    return a->allocation == b->allocation && a->layout.rank == b->layout.rank &&
           memcmp(a->strides, b->strides, sizeof a->strides) == 0 && memcmp(a->first, b->first, size) == 0 &&
           memcmp(a->end, b->end, size) == 0;
}

static bool take_in_trips(MnView *view, ViewAccess *access, int *shift) {
    int axis = view->layout.rank - 1;
    int64_t stride = view->strides[axis], distance = (int64_t)(access->view.base - view->base);
    int64_t first = distance / stride, end = first + access->view.end[axis];
    if (distance % stride || llabs(first) > FURTHEST_TRIP)
        return false;
    *shift = first < 0 ? (int)-first : 0;
    access->offsets[axis] = (int)first + *shift;
    view->base -= (uintptr_t)(*shift * stride);
    view->end[axis] = (end > view->end[axis] ? end : view->end[axis]) + *shift;
    view->layout.axes[axis].extent = view->layout.axes[axis].block = view->end[axis];
    return true;
}

bool view_take_in(const Grid *grid, MnView *view, ViewAccess *access, bool is_written, int size, int *shift) {
    MnView wider = *view;
    ViewAccess moved = *access;
    *shift = 0;
    if (!are_alike(grid, view, &access->view) ||
        !(view->layout.rank > grid->rank ? take_in_trips(&wider, &moved, shift) : view->base == access->view.base) ||
        (is_written && !has_each_address_once(&wider, size)))
        return false;
    mn_halo_widen(&wider.halo, &access->view.halo);
    wider.has_corners |= access->view.has_corners;
    *view = wider;
    *access = moved;
    return true;
}

bool view_has_only_lanes(const Grid *grid, const MnView *view) {
    for (int axis = 0; axis < grid->rank; axis++) {
        int64_t first = view->first[axis] > 0 ? view->first[axis] : 0, tile = grid->layout.axes[axis].extent;
        if (first < active_first(grid, axis) ||
            (view->end[axis] < tile ? view->end[axis] : tile) > active_end(grid, axis))
            return false;
    }
    return true;
}

int64_t view_slot_count(const MnView *view) {
    int64_t count = 1;
    for (int axis = 0; axis < view->layout.rank; axis++)
        if (view->strides[axis])
            count *= view->layout.axes[axis].block + view->halo.below[axis] + view->halo.above[axis];
    return count;
}
