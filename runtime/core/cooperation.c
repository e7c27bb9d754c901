/* What processes and devices that share a program's work need of the core. packing.c has the rest. */
#include "runtime/core/profile/stopwatch.h"
#include "runtime/core/selection.h"
#include "runtime/core/support/clock.h"
#include "runtime/core/support/thread_pool.h"
#include "runtime/include/accc_cooperation.h"

#include <stdlib.h>

/* A device without queues has done its work when a call returns, so the host's clock serves. */
struct AcccTiming {
    Context *context;
    int async;
    void *first_fence, *last_fence;
    double seconds;
};

void accc_share_machine(AcccProcess process) {
    profile_set_rank(process.rank);
    select_place_on_machine(process.place);
    thread_pool_share(process.core_sharers);
}

int accc_choose_devices(int wanted, int *numbers) {
    return choose_numbers(current_target(), wanted, numbers);
}

bool accc_device_is_gpu(void) {
    return current_context()->info.is_gpu;
}

void accc_credit_device(void) {
    profile_name_device(current_context());
}

void accc_set_place(const char *file, int line) {
    set_current_place((Place){file, line});
}

bool accc_device_has_own_memory(void) {
    return !current_context()->driver->shares_memory;
}

void *accc_allocate_cleared(const char *name, size_t size) {
    Operation operation = operation_begin(current_context(), ACCC_ASYNC_SYNC);
    Context *context = operation.context;
    Block *block = context_allocate(context, size, name);
    block->is_from_malloc = true;
    context->driver->clear(context->device, operation_submit(&operation), block->address, size);
    operation_end(&operation);
    return block->address;
}

unsigned long accc_download_count(void) {
    return reported_downloads();
}

static void *mark_time(const AcccTiming *timing) {
    Operation operation = operation_begin(timing->context, timing->async);
    queue_make_timed(timing->context, operation.queue);
    void *fence = record_timed_fence(&operation);
    operation_end(&operation);
    return fence;
}

AcccTiming *accc_timing_start(int async) {
    AcccTiming *timing = allocate_zeroed(1, sizeof *timing);
    *timing = (AcccTiming){.context = current_context(), .async = async, .seconds = wall_seconds()};
    if (timing->context->driver->queues)
        timing->first_fence = mark_time(timing);
    return timing;
}

void accc_timing_stop(AcccTiming *timing) {
    timing->seconds = wall_seconds() - timing->seconds;
    if (timing->first_fence)
        timing->last_fence = mark_time(timing);
}

static double seconds_on_queue(const AcccTiming *timing) {
    Context *context = timing->context;
    const DeviceQueues *queues = context->driver->queues;
    context_lock(context);
    queue_finish(context, queue_for(context, timing->async));
    double seconds = queues->seconds_between(context->device, timing->first_fence, timing->last_fence);
    queues->release_fence(context->device, timing->first_fence);
    queues->release_fence(context->device, timing->last_fence);
    context_unlock(context);
    return seconds;
}

double accc_timing_finish(AcccTiming *timing) {
    double seconds = timing->first_fence ? seconds_on_queue(timing) : timing->seconds;
    free(timing);
    return seconds;
}
