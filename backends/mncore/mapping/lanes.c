#include "backends/mncore/mapping/lanes.h"

static int64_t first_tile(const Grid *grid, int axis) {
    int64_t tile = grid->layout.axes[axis].extent;
    return grid->axes[axis].first / tile * tile;
}

bool next_pass(Grid *grid, bool is_first) {
    for (int axis = grid->rank - 1; axis >= 0; axis--) {
        grid->origin[axis] += grid->layout.axes[axis].extent;
        if (!is_first && grid->origin[axis] < grid->axes[axis].end)
            return true;
        grid->origin[axis] = first_tile(grid, axis);
    }
    return is_first;
}

int64_t active_first(const Grid *grid, int axis) {
    int64_t first = grid->axes[axis].first - grid->origin[axis];
    return first > 0 ? first : 0;
}

int64_t active_end(const Grid *grid, int axis) {
    int64_t end = grid->axes[axis].end - grid->origin[axis], tile = grid->layout.axes[axis].extent;
    return end < tile ? end : tile;
}

void cell_coordinates(const Grid *grid, int cell, int *coordinates) {
    for (int axis = grid->rank - 1; axis >= 0; axis--) {
        int block = (int)grid->layout.axes[axis].block;
        coordinates[axis] = cell % block;
        cell /= block;
    }
}

int cell_stride(const Grid *grid, int axis) {
    int stride = 1;
    for (int inner = axis + 1; inner < grid->rank; inner++)
        stride *= (int)grid->layout.axes[inner].block;
    return stride;
}

bool pe_origin(const Launch *launch, int pe, int64_t *origin) {
    const Grid *grid = &launch->grid;
    if (!mn_layout_origin(&grid->layout, mn_stream_pe_count(launch->stream), pe, origin))
        return false;
    for (int axis = 0; axis < grid->rank; axis++)
        if (origin[axis] >= active_end(grid, axis) ||
            origin[axis] + grid->layout.axes[axis].block <= active_first(grid, axis))
            return false;
    return true;
}

int busy_pe_count(const Launch *launch) {
    int64_t origin[MN_MAX_RANK];
    int count = mn_stream_pe_count(launch->stream);
    while (count > 1 && !pe_origin(launch, count - 1, origin))
        count--;
    return count;
}

int64_t counter_at(const Grid *grid, int axis, int64_t coordinate) {
    const GridAxis *along = &grid->axes[axis];
    coordinate += grid->origin[axis];
    return along->is_reversed ? along->end - 1 - coordinate : coordinate - along->first;
}

bool enter_lane(Launch *launch, const int64_t *origin, int cell) {
    const Grid *grid = &launch->grid;
    int within[MN_MAX_NEST];
    cell_coordinates(grid, cell, within);
    for (int axis = 0; axis < grid->rank; axis++) {
        int64_t coordinate = origin[axis] + within[axis];
        if (coordinate < active_first(grid, axis) || coordinate >= active_end(grid, axis))
            return false;
        if (grid->axes[axis].loop != NO_LOOP)
            launch->counters[grid->axes[axis].loop] = counter_at(grid, axis, coordinate);
    }
    return true;
}

int64_t lane_rank(const Launch *launch) {
    int64_t rank = 0;
    for (int loop = 0; loop < launch->kernel->counts.count; loop++)
        rank = rank * launch->counts[loop] + launch->counters[loop];
    return rank;
}
