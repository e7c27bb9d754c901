/* Scalars that a region's kernels change, and that need no transfer in one direction or in both. */
#ifndef ACCC_RUNTIME_CORE_COMPUTE_RESULTS_H
#define ACCC_RUNTIME_CORE_COMPUTE_RESULTS_H

#include "runtime/core/compute/images.h"
#include "runtime/core/data/clauses.h"

/* Before the group is mapped. */
void results_mark(Group *group, const LoadedImage *loaded, int region, int argument_count,
                  const AcccArgument *arguments);

/* After it is mapped: a bit for each argument whose value was not copied in. */
uint64_t results_untransferred(const Group *group);

/* Once the kernels are queued. If the thread need not wait for their end, it waits only until it sees the values, which
 * a driver would report some microseconds later. `earlier_actions` is queue_actions_so_far from before the region. */
void results_await(Operation *operation, const Group *group, size_t earlier_actions);

#endif
