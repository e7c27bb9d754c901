/* Queues are streams, and fences are events. */
#include "runtime/core/support/failure.h"
#include "runtime/devices/cuda/cuda_device.h"

#include <stdlib.h>

typedef struct CudaFence {
    struct CudaFence *next_spare;
    CudaEvent *event;
    bool is_timed;
} CudaFence;

static const char running[] = "finish the work on the GPU";

/* A blocking stream is ordered with the default stream, so a library call under host_data needs no extra wait. */
static void *create_stream(void *device, bool is_timed) {
    (void)device, (void)is_timed;
    CudaStream *stream;
    cuda_check(cuda.stream_create(&stream, CUDA_STREAM_BLOCKING), "create a stream");
    return stream;
}

static void destroy_stream(void *device, void *stream) {
    (void)device;
    cuda_check(cuda.stream_destroy(stream), "destroy a stream");
}

static void finish_stream(void *device, void *stream) {
    (void)device;
    cuda_check(cuda.stream_finish(stream), running);
}

static bool is_ready(CudaResult result) {
    if (result != CUDA_NOT_READY)
        cuda_check(result, running);
    return result == CUDA_OK;
}

static bool stream_is_idle(void *device, void *stream) {
    (void)device;
    return is_ready(cuda.stream_query(stream));
}

static void *record_fence(void *device, void *stream, bool is_timed) {
    CudaFence **spares = &((CudaDevice *)device)->spare_fences[is_timed], *fence = *spares;
    if (fence) {
        *spares = fence->next_spare;
    } else {
        fence = allocate_zeroed(1, sizeof *fence);
        fence->is_timed = is_timed;
        cuda_check(cuda.event_create(&fence->event, is_timed ? CUDA_EVENT_TIMED : CUDA_EVENT_UNTIMED),
                   "create an event");
    }
    cuda_check(cuda.event_record(fence->event, stream), running);
    return fence;
}

static CudaEvent *event_of(void *fence) {
    return ((CudaFence *)fence)->event;
}

static bool fence_is_passed(void *device, void *fence) {
    (void)device;
    return is_ready(cuda.event_query(event_of(fence)));
}

static void queue_behind_fence(void *device, void *stream, void *fence) {
    (void)device;
    cuda_check(cuda.stream_wait_event(stream, event_of(fence), 0), "make one stream wait for another");
}

static double seconds_between(void *device, void *first, void *second) {
    (void)device;
    float milliseconds;
    cuda_check(cuda.event_milliseconds(&milliseconds, event_of(first), event_of(second)), "read a timer");
    return milliseconds / 1e3;
}

static void release_fence(void *device, void *released) {
    CudaFence *fence = released, **spares = &((CudaDevice *)device)->spare_fences[fence->is_timed];
    fence->next_spare = *spares;
    *spares = fence;
}

void cuda_destroy_spare_fences(CudaDevice *device) {
    for (int is_timed = 0; is_timed <= 1; is_timed++) {
        for (CudaFence *fence; (fence = device->spare_fences[is_timed]);) {
            device->spare_fences[is_timed] = fence->next_spare;
            cuda_check(cuda.event_destroy(fence->event), "destroy an event");
            free(fence);
        }
    }
}

const DeviceQueues cuda_streams = {
    .create = create_stream,
    .destroy = destroy_stream,
    .finish = finish_stream,
    .record_fence = record_fence,
    .fence_is_passed = fence_is_passed,
    .queue_behind_fence = queue_behind_fence,
    .seconds_between = seconds_between,
    .release_fence = release_fence,
    .is_idle = stream_is_idle,
};
