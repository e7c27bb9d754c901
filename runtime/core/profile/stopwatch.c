#include "runtime/core/profile/stopwatch.h"

#include "runtime/core/support/clock.h"

typedef struct Timing {
    Deferred deferred;
    Stopwatch watch;
    void *stop;
} Timing;

void *record_timed_fence(Operation *operation) {
    const Context *context = operation->context;
    return context->driver->queues->record_fence(context->device, operation_submit(operation), true);
}

static bool has_timing_model(const Operation *operation) {
    return operation && operation->context->info.is_timed;
}

/* Before the first timed work a device is idle, and passes a fence at once. */
static void *record_start(Operation *operation, double now) {
    Context *context = operation->context;
    if (!context->clock_fence) {
        context->clock_fence = record_timed_fence(operation);
        context->clock_seconds = now;
    }
    return record_timed_fence(operation);
}

Stopwatch stopwatch_start(Operation *operation, Activity activity) {
    if (!profile_is_on())
        return (Stopwatch){0};
    /* The wait for other queues is no part of the work. */
    if (operation)
        operation_queue(operation);
    Stopwatch watch = {.activity = activity, .seconds = wall_seconds()};
    if (has_timing_model(operation))
        profile_set_activity(activity);
    else if (operation && operation->context->driver->queues)
        watch.fence = record_start(operation, watch.seconds);
    return watch;
}

Stopwatch stopwatch_start_upkeep(Operation *operation, const char *what) {
    return stopwatch_start(operation, report_upkeep(operation->context, operation->async, what));
}

void stopwatch_forget_clock(Context *context) {
    if (context->clock_fence)
        context->driver->queues->release_fence(context->device, context->clock_fence);
    context->clock_fence = NULL;
}

/* A device only tells the time between two fences. But work starts after it is queued and has ended by now, and holding
 * to those bounds keeps its clock in step with the host's. */
static double start_on_wall_clock(Context *context, const Stopwatch *watch, double seconds) {
    const DeviceQueues *queues = context->driver->queues;
    double start = watch->seconds, latest = wall_seconds() - seconds;
    if (queues->fence_is_passed(context->device, context->clock_fence))
        start = context->clock_seconds + queues->seconds_between(context->device, context->clock_fence, watch->fence);
    start = start < latest ? start : latest;
    return start > watch->seconds ? start : watch->seconds;
}

static void read_timing(Context *context, Deferred *deferred) {
    const Timing *timing = (Timing *)deferred;
    const Stopwatch *watch = &timing->watch;
    const DeviceQueues *queues = context->driver->queues;
    double seconds = queues->seconds_between(context->device, watch->fence, timing->stop);
    queues->release_fence(context->device, timing->stop);
    double start = start_on_wall_clock(context, watch, seconds);
    profile_add_seconds(watch->activity, start, seconds > 0 ? seconds : 0);
    stopwatch_forget_clock(context);
    context->clock_fence = watch->fence;
    context->clock_seconds = start;
}

void stopwatch_stop(Operation *operation, Stopwatch watch) {
    if (watch.fence) {
        Timing *timing = allocate_zeroed(1, sizeof *timing);
        *timing = (Timing){{.run = read_timing}, watch, record_timed_fence(operation)};
        queue_defer(operation->queue, &timing->deferred);
    } else if (has_timing_model(operation)) {
        profile_set_activity((Activity){0});
    } else if (profile_is_on()) {
        profile_add_seconds(watch.activity, watch.seconds, wall_seconds() - watch.seconds);
    }
}
