#include "runtime/core/operation.h"

enum {
    INITIAL_DEFAULT_ASYNC = 0,
    MOST_DEFERRED_ACTIONS = 4096 /* Bounds the memory of a program that queues faster than the device works. */
};

static _Thread_local int thread_default_async = INITIAL_DEFAULT_ASYNC;

void enter_directive(const AcccDirective *directive) {
    set_current_place((Place){directive->file, directive->line});
}

void enter_routine(const char *name) {
    set_current_place((Place){name, 0});
}

int resolve_async(int async) {
    if (async == acc_async_noval)
        return thread_default_async;
    if (async == acc_async_default)
        return INITIAL_DEFAULT_ASYNC;
    if (async < 0 && async != acc_async_sync)
        fail("%d is not a valid async argument", async);
    return async;
}

int default_async(void) {
    return thread_default_async;
}

void set_default_async(int async) {
    thread_default_async = resolve_async(async);
}

Operation operation_begin_locked(Context *context, int async) {
    Queue *queue = queue_for(context, resolve_async(async));
    if (queue->deferred_count > MOST_DEFERRED_ACTIONS)
        queue_finish(context, queue);
    else if (queue->first)
        queue_poll(context, queue);
    return (Operation){.context = context, .queue = queue, .is_synchronous = queue == &context->queues[SYNC_QUEUE]};
}

void operation_end_locked(Operation *operation) {
    if (operation->is_synchronous)
        queue_finish(operation->context, operation->queue);
    else if (operation->queue->first_unfenced || operation->queue->is_exposed)
        queue_fence(operation->context, operation->queue);
}

Operation operation_begin(Context *context, int async) {
    context_lock(context);
    return operation_begin_locked(context, async);
}

void operation_end(Operation *operation) {
    operation_end_locked(operation);
    context_unlock(operation->context);
}

Queue *operation_queue(Operation *operation) {
    if (operation->is_synchronous && !operation->follows_async_work)
        queues_finish_async(operation->context);
    operation->follows_async_work = true;
    return operation->queue;
}

void *operation_submit(Operation *operation) {
    return queue_submit(operation_queue(operation));
}

void operation_release(Operation *operation, Block *block) {
    queue_defer_release(operation_queue(operation), block);
}
