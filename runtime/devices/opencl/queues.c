/* Queues are in-order command queues, and fences are markers. */
#include "runtime/devices/opencl/opencl_device.h"

static const char running[] = "finish the work on the device";

static void *create_queue(void *opened, bool is_timed) {
    const OpenclDevice *device = opened;
    cl_int status;
    cl_command_queue queue =
        cl.CreateCommandQueue(device->context, device->id, is_timed ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
    opencl_check(status, "create a queue");
    return queue;
}

static void destroy_queue(void *device, void *queue) {
    (void)device;
    opencl_check(cl.ReleaseCommandQueue(queue), "destroy a queue");
}

static void finish_queue(void *device, void *queue) {
    (void)device;
    opencl_check(cl.Finish(queue), running);
}

/* Until the queue is flushed, a driver need not start its work, and no other queue may wait for it. */
static void *record_fence(void *device, void *queue, bool is_timed) {
    (void)device, (void)is_timed;
    cl_event event;
    opencl_check(cl.EnqueueMarkerWithWaitList(queue, 0, NULL, &event), running);
    opencl_check(cl.Flush(queue), running);
    return event;
}

static bool fence_is_passed(void *device, void *fence) {
    (void)device;
    cl_int state;
    opencl_check(cl.GetEventInfo(fence, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL), running);
    if (state < 0)
        opencl_check(state, running);
    return state == CL_COMPLETE;
}

static void queue_behind_fence(void *device, void *queue, void *fence) {
    (void)device;
    cl_event event = fence;
    opencl_check(cl.EnqueueBarrierWithWaitList(queue, 1, &event, NULL), "make one queue wait for another");
}

static cl_ulong nanoseconds_at(cl_event event) {
    cl_ulong time;
    opencl_check(cl.GetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL), "read a timer");
    return time;
}

static double seconds_between(void *device, void *first, void *second) {
    (void)device;
    cl_ulong start = nanoseconds_at(first), end = nanoseconds_at(second);
    return 1e-9 * (double)(cl_long)(end - start);
}

static void release_fence(void *device, void *fence) {
    (void)device;
    opencl_check(cl.ReleaseEvent(fence), "release an event");
}

const DeviceQueues opencl_queues = {
    .create = create_queue,
    .destroy = destroy_queue,
    .finish = finish_queue,
    .record_fence = record_fence,
    .fence_is_passed = fence_is_passed,
    .queue_behind_fence = queue_behind_fence,
    .seconds_between = seconds_between,
    .release_fence = release_fence,
};
