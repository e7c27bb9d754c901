/* Large copies of ordinary host memory. A GPU's driver passes them through pinned memory with one thread, at a fraction
 * of the bus's speed. Here all threads fill or drain one pinned buffer while the device works on others. */
#ifndef ACCC_RUNTIME_CORE_QUEUES_BULK_COPY_H
#define ACCC_RUNTIME_CORE_QUEUES_BULK_COPY_H

#include "runtime/core/queues/transfer.h"

bool bulk_copy_pays(const Context *context, const void *host, size_t size);

/* Has finished when it returns. */
void bulk_copy(Operation *operation, Direction direction, char *host, char *device, size_t size);

#endif
