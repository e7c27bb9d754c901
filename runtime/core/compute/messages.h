/* The buffers in which device code records its calls of printf and its failed asserts. */
#ifndef ACCC_RUNTIME_CORE_COMPUTE_MESSAGES_H
#define ACCC_RUNTIME_CORE_COMPUTE_MESSAGES_H

#include "runtime/core/device.h"
#include "runtime/core/pool.h"

typedef struct Operation Operation;

/* The buffer of one queue. Regions add to it while earlier ones wait to be printed, so none of them has to wait. */
typedef struct MessageStream {
    Block *block;
    const AcccImage *image; /* Whose messages the records are. */
    size_t printed;         /* Words. */
    size_t regions_pending;
} MessageStream;

size_t message_buffer_size(void);
AcccMessageBuffer empty_message_buffer(void);

/* Before and after a region's launches on a device with memory of its own. */
const Block *messages_open(Operation *operation, const AcccImage *image);
void messages_collect(Operation *operation);

void messages_print_from_host(const AcccImage *image, const AcccMessageBuffer *buffer);

#endif
