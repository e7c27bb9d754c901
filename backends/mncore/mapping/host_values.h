/* Host expressions (kernel.h) at launch, when the parameters are known. Then `a[i * n + j]` is linear. */
#ifndef ACCC_BACKENDS_MNCORE_MAPPING_HOST_VALUES_H
#define ACCC_BACKENDS_MNCORE_MAPPING_HOST_VALUES_H

#include "backends/mncore/mapping/state.h"

/* With the counters as they stand. Nothing traps: a load from outside device memory, or a division by 0, gives 0. */
int64_t host_value(Launch *launch, const MnExpr *expr);

/* Forgets what has been inspected, which the device may have changed since, and empties the launch's brief arena. */
void begin_inspection(Launch *launch);

/* For results that the host finishes. Both fail outside device memory. */
MnCell read_from_memory(Launch *launch, IrTypeKind type, uintptr_t address);
void write_to_memory(Launch *launch, IrTypeKind type, uintptr_t address, MnCell cell);

/* Adds the allocation to `Launch.inspected`, and makes it readable. */
void note_inspected(Launch *launch, const MnAllocation *allocation);

/* constant + the sum of per_loop[d] * counter d + per_trip * (the trips after the first) */
typedef struct Linear {
    bool holds;
    int64_t constant, per_loop[MN_MAX_NEST], per_trip;
} Linear;

Linear linear_form(Launch *launch, const MnExpr *expr, Trips trips);
bool linear_is_constant(const Linear *form);
bool linear_is_same_in_all_lanes(const Linear *form);
void linear_range(const Launch *launch, const Linear *form, Trips trips, int64_t *lowest, int64_t *highest);

/* The allocation that an address with this form is meant to lie in, or NULL if that cannot be told. */
const MnAllocation *allocation_of(Launch *launch, const MnExpr *address, const Linear *form, Trips trips);
/* The same for the base of an array, which a lower bound may put outside it. */
const MnAllocation *allocation_behind(Launch *launch, const MnExpr *address);

#endif
