/* Launches that are held back, so that the driver gets several at once. A GPU replays a sequence that it has seen
 * before in a third of the time that it takes to launch its kernels one by one. */
#ifndef ACCC_RUNTIME_CORE_QUEUES_LAUNCH_BATCH_H
#define ACCC_RUNTIME_CORE_QUEUES_LAUNCH_BATCH_H

#include "runtime/core/device.h"

typedef struct Context Context;

typedef struct LaunchBatch {
    int launches_in_a_row; /* Since the queue last did anything else, as far as that matters. */
    int count;
    struct HeldLaunches *held;
} LaunchBatch;

/* Returns false if the launch is better started at once, after batch_submit. */
bool batch_hold(const Context *context, void *queue, LaunchBatch *batch, const DeviceLaunch *launch);
void batch_submit(const Context *context, void *queue, LaunchBatch *batch);
/* Whether the launches have been held for longer than a steady stream of them takes to fill the batch. */
bool batch_is_stale(const LaunchBatch *batch);
void batch_free(LaunchBatch *batch);

#endif
