/* From a linear address to a view of memory that has it in the same slot of each lane. */
#ifndef ACCC_BACKENDS_MNCORE_MAPPING_VIEWS_H
#define ACCC_BACKENDS_MNCORE_MAPPING_VIEWS_H

#include "backends/mncore/mapping/linear.h"

/* The view has the grid's axes, and one more for the trips if the address moves with them. */
typedef struct ViewAccess {
    MnView view;
    int offsets[MN_MAX_RANK]; /* From the lane's own cell. */
} ViewAccess;

/* A neighbour of the lane's own element becomes an offset into the halo. */
ViewAccess view_for_load(const Launch *launch, const MnAllocation *allocation, const Linear *form, Trips trips,
                         int size);
/* False if two lanes or trips store to one address. */
bool view_for_store(const Launch *launch, const MnAllocation *allocation, const Linear *form, Trips trips, int size,
                    ViewAccess *access);

/* All elements of this size in the allocation that are in step with `member`, in every PE. */
MnView view_of_whole(const Launch *launch, const MnAllocation *allocation, uintptr_t member, int size);

/* Widens `view` so that it serves `access` too, whose offsets become offsets in it. That may put `*shift` trips before
 * its first. False, with nothing changed, if they are not alike or a written view would have an address twice. */
bool view_take_in(const Grid *grid, MnView *view, ViewAccess *access, bool is_written, int size, int *shift);

/* Whether all its cells in this tile belong to lanes. */
bool view_has_only_lanes(const Grid *grid, const MnView *view);

int64_t view_slot_count(const MnView *view);

#endif
