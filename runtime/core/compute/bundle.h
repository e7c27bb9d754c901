/* Where each transfer makes the host wait, the scalar results of a compute construct lie side by side on the device and
 * come back in one. */
#ifndef ACCC_RUNTIME_CORE_COMPUTE_BUNDLE_H
#define ACCC_RUNTIME_CORE_COMPUTE_BUNDLE_H

#include "runtime/core/data/clauses.h"

/* After results_mark, and before the group is mapped. Returns NULL unless there are several such scalars. */
Block *bundle_open(Operation *operation, Group *group);
/* Before the group is unmapped. The bundle may be NULL. */
void bundle_close(Operation *operation, const Group *group, Block *bundle);

#endif
