/* Where the lanes of a pass are: which iteration each cell of each PE runs. */
#ifndef ACCC_BACKENDS_MNCORE_MAPPING_LANES_H
#define ACCC_BACKENDS_MNCORE_MAPPING_LANES_H

#include "backends/mncore/mapping/state.h"

/* Moves to the next tile that has iterations, or with `is_first` to the first. False after the last. */
bool next_pass(Grid *grid, bool is_first);

/* The coordinates in this pass's tile that are iterations. */
int64_t active_first(const Grid *grid, int axis);
int64_t active_end(const Grid *grid, int axis);

/* A PE's cells are numbered row by row. */
void cell_coordinates(const Grid *grid, int cell, int *coordinates);
int cell_stride(const Grid *grid, int axis);

/* One past the last PE that has a lane. */
int busy_pe_count(const Launch *launch);

/* Gives the start of the PE's block. False if it has no lane. */
bool pe_origin(const Launch *launch, int pe, int64_t *origin);

/* The counter of an axis's loop at a coordinate of the tile. */
int64_t counter_at(const Grid *grid, int axis, int64_t coordinate);

/* Sets the nest's counters to those of a cell. False if it is no lane. */
bool enter_lane(Launch *launch, const int64_t *origin, int cell);

/* The place of the entered lane in the nest's own order. */
int64_t lane_rank(const Launch *launch);

#endif
