/* Copies between host and device.
 *
 * An upload has read the host's bytes when it returns. A download has written them when its queue is known to have
 * finished. Small and asynchronous copies get there without a wait by going through staging memory. */
#ifndef ACCC_RUNTIME_CORE_QUEUES_TRANSFER_H
#define ACCC_RUNTIME_CORE_QUEUES_TRANSFER_H

#include "runtime/core/data/section.h"
#include "runtime/core/queues/operation.h"

/* When this much staging memory is in use, a copy first waits for the queues. */
enum { STAGING_LIMIT = 64 << 20 };

Block *take_staging(Context *context, size_t size);
/* Only queues the copy. The host's bytes must stay in place until it has finished. */
void submit_copy(Operation *operation, Direction direction, void *host, void *device, size_t size);

/* The runtime's own data, which is not reported. */
void upload(Operation *operation, void *device, const void *host, size_t size);
void download(Operation *operation, void *host, const void *device, size_t size);
/* Has finished when it returns, and runs no deferred action, so that one may call it. */
void download_now(Context *context, void *host, const void *device, size_t size);

/* The user's data, which ACCC_NOTIFY and the profile report. */
void transfer_bytes(Operation *operation, Direction direction, const char *name, void *host, void *device, size_t size);
/* The same, where the caller knows more of the cause or the bytes pass through a buffer at `host`. */
void transfer_described(Operation *operation, const Transfer *transfer, void *host, void *device);
/* Copies what the mapping holds of the section. Attached pointers keep their values on both sides. */
void transfer_section(Operation *operation, Direction direction, const Section *section, const Mapping *mapping);
/* The same to the device, but not reported. */
void transfer_descriptor(Operation *operation, const Section *section, const Mapping *mapping);

/* Completes the downloads that are under way to these host bytes. */
void settle_readbacks(Context *context, uintptr_t start, uintptr_t end);
/* No download that is under way will write to the host. */
void cancel_readbacks(Context *context);

#endif
