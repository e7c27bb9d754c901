#include "runtime/core/queues/operation.h"

#include "runtime/core/queues/deferral.h"
#include "runtime/core/watcher.h"

enum {
    INITIAL_DEFAULT_ASYNC = 0,
    /* These bound the memory of a program that queues faster than the device works. */
    MOST_DEFERRED_ACTIONS = 4096,
    MOST_BYTES_BEHIND_A_DEFERRED_WAIT = 16 << 20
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
    async = resolve_async(async);
    Queue *queue = queue_for(context, async);
    if (queue->deferred_count > MOST_DEFERRED_ACTIONS)
        queue_finish(context, queue);
    else if (queue->first)
        queue_poll(context, queue);
    set_suspects(&queue->regions);
    return (Operation){
        .context = context, .queue = queue, .async = async, .is_synchronous = queue == &context->queues[SYNC_QUEUE]};
}

static bool may_defer_wait(const Operation *operation) {
    Context *context = operation->context;
    return context->driver->queues && !operation->has_results && !context->has_foreign_memory &&
           operation->queue->bytes_to_release <= MOST_BYTES_BEHIND_A_DEFERRED_WAIT && deferral_takes_wait(context);
}

void operation_end_locked(Operation *operation) {
    if (operation->is_synchronous && !may_defer_wait(operation))
        queue_finish(operation->context, operation->queue);
    else if (!operation->is_synchronous && (operation->queue->first_unfenced || operation->queue->is_exposed))
        queue_fence(operation->context, operation->queue);
    set_suspects(NULL);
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
    Context *context = operation->context;
    WATCH(context, use_queue, operation->async);
    if (operation->follows_other_queues)
        return operation->queue;
    if (operation->is_synchronous)
        queues_finish_async(context);
    else if (queue_is_busy(&context->queues[SYNC_QUEUE]))
        queue_finish(context, &context->queues[SYNC_QUEUE]);
    operation->follows_other_queues = true;
    return operation->queue;
}

void *operation_submit(Operation *operation) {
    return queue_submit(operation->context, operation_queue(operation));
}

/* The program may be capturing a stream that it has into a graph of its own. */
void operation_launch(Operation *operation, const DeviceLaunch *launch) {
    Context *context = operation->context;
    Queue *queue = operation_queue(operation);
    queue_launch(context, queue, launch,
                 context->driver->replay && !queue->is_exposed && deferral_takes_launches(context));
}

void operation_release(Operation *operation, Block *block) {
    queue_defer_release(operation_queue(operation), block);
}
