/* Host expressions (kernel.h) at launch, when the parameters are known. */
#ifndef ACCC_BACKENDS_MNCORE_MAPPING_HOST_VALUES_H
#define ACCC_BACKENDS_MNCORE_MAPPING_HOST_VALUES_H

#include "backends/mncore/mapping/state.h"

/* With the counters as they stand. Nothing traps: a load from outside device memory, or a division by 0, gives 0. */
int64_t host_value(Launch *launch, const MnExpr *expr);
int64_t host_value_from_operands(Launch *launch, const MnExpr *expr, const uint64_t *operands);

/* Forgets what has been inspected, which the device may have changed since, and empties the launch's brief arena. */
void begin_inspection(Launch *launch);

/* For results that the host finishes. Both fail outside device memory. */
MnCell read_from_memory(Launch *launch, IrTypeKind type, uintptr_t address);
void write_to_memory(Launch *launch, IrTypeKind type, uintptr_t address, MnCell cell);

/* Adds the allocation to `Launch.inspected`, and makes it readable. */
void note_inspected(Launch *launch, const MnAllocation *allocation);

#endif
