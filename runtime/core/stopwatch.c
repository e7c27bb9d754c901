#include "runtime/core/stopwatch.h"

#include <time.h>

typedef struct Timing {
    Deferred deferred;
    void *start, *stop;
    KernelRecord *kernel;
} Timing;

double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void *record_timed_fence(Operation *operation) {
    const Context *context = operation->context;
    return context->driver->queues->record_fence(context->device, operation_submit(operation), true);
}

static bool has_timing_model(const Operation *operation) {
    return operation && operation->context->info.is_timed;
}

Stopwatch stopwatch_start(Operation *operation, KernelRecord *kernel) {
    if (!profile_is_on())
        return (Stopwatch){0};
    Stopwatch watch = {.kernel = kernel};
    if (has_timing_model(operation))
        profile_set_launching_kernel(kernel);
    else if (operation && operation->context->driver->queues)
        watch.fence = record_timed_fence(operation);
    else
        watch.seconds = wall_seconds();
    return watch;
}

static void read_timing(Context *context, Deferred *deferred) {
    const Timing *timing = (Timing *)deferred;
    const DeviceQueues *queues = context->driver->queues;
    profile_add_seconds(timing->kernel, queues->seconds_between(context->device, timing->start, timing->stop));
    queues->release_fence(context->device, timing->start);
    queues->release_fence(context->device, timing->stop);
}

void stopwatch_stop(Operation *operation, Stopwatch watch) {
    if (watch.fence) {
        Timing *timing = allocate_zeroed(1, sizeof *timing);
        *timing = (Timing){{.run = read_timing}, watch.fence, record_timed_fence(operation), watch.kernel};
        queue_defer(operation->queue, &timing->deferred);
    } else if (has_timing_model(operation)) {
        profile_set_launching_kernel(NULL);
    } else if (profile_is_on()) {
        profile_add_seconds(watch.kernel, wall_seconds() - watch.seconds);
    }
}
