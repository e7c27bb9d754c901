/* Host expressions as linear forms in the counters. Once the parameters are known, `a[i * n + j]` is one. */
#ifndef ACCC_BACKENDS_MNCORE_MAPPING_LINEAR_H
#define ACCC_BACKENDS_MNCORE_MAPPING_LINEAR_H

#include "backends/mncore/mapping/state.h"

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
