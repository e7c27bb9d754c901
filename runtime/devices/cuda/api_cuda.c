/* The routines that hand CUDA's own handles to the program, for libraries such as cuBLAS. */
#include "runtime/core/queues/operation.h"
#include "runtime/core/selection.h"
#include "runtime/devices/cuda/cuda_device.h"

/* Locks the current context and returns it, or NULL if it is not a real GPU under CUDA. */
static Context *lock_gpu(const char *routine) {
    enter_routine(routine);
    Context *context = current_context();
    if (context->driver != &driver_cuda)
        return NULL;
    context_lock(context);
    return context;
}

static CudaDevice current_gpu(const char *routine) {
    Context *context = lock_gpu(routine);
    if (!context)
        return (CudaDevice){0};
    CudaDevice device = *(CudaDevice *)context->device;
    context_unlock(context);
    return device;
}

void *acc_get_current_cuda_device(void) {
    return (void *)(intptr_t)current_gpu(__func__).ordinal;
}

void *acc_get_current_cuda_context(void) {
    return current_gpu(__func__).context;
}

/* The program may wait on the stream unseen from now on, so nothing may be left for a wait of ours to do. */
static Queue *expose_queue(Context *context, int async, bool is_replaced) {
    Queue *queue = queue_for(context, resolve_async(async));
    if (!queue->is_exposed || is_replaced)
        queue_finish(context, queue);
    queue->is_exposed = true;
    return queue;
}

void *acc_get_cuda_stream(int async) {
    Context *context = lock_gpu(__func__);
    if (!context)
        return NULL;
    void *stream = expose_queue(context, async, false)->handle;
    context_unlock(context);
    return stream;
}

int acc_set_cuda_stream(int async, void *stream) {
    Context *context = lock_gpu(__func__);
    if (!context)
        return 0;
    expose_queue(context, async, true)->handle = stream;
    context_unlock(context);
    return 1;
}
