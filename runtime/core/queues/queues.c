#include "runtime/core/queues/queues.h"

#include "runtime/core/context.h"
#include "runtime/core/profile/profile.h"

#include <stdlib.h>

typedef struct DeferredRelease {
    Deferred deferred;
    Block *block;
    Queue *queue;
} DeferredRelease;

static void create_handle(const Context *context, Queue *queue, bool is_timed) {
    queue->handle = queue->own_handle = context->driver->queues->create(context->device, is_timed);
    queue->is_timed = is_timed;
}

Queue *queue_for(Context *context, int async) {
    const DeviceQueues *driver = context->driver->queues;
    Queue *queue = &context->queues[!driver || async == ACCC_ASYNC_SYNC ? SYNC_QUEUE : async % ASYNC_QUEUE_COUNT];
    context->has_async_queues |= queue != &context->queues[SYNC_QUEUE];
    if (driver && !queue->own_handle)
        create_handle(context, queue, profile_is_on());
    return queue;
}

/* Only CUDA's streams are exposed, and any of those can be timed. */
void queue_make_timed(Context *context, Queue *queue) {
    if (queue->is_timed || queue->is_exposed)
        return;
    queue_finish(context, queue);
    context->driver->queues->destroy(context->device, queue->own_handle);
    create_handle(context, queue, true);
}

static void end_run_of_launches(Context *context, Queue *queue) {
    queue->batch.launches_in_a_row = 0;
    if (queue->batch.count == 0)
        return;
    const RegionTrail *outer = set_suspects(&queue->regions);
    batch_submit(context, queue->handle, &queue->batch);
    set_suspects(outer);
}

void *queue_submit(Context *context, Queue *queue) {
    end_run_of_launches(context, queue);
    queue->has_unfenced_work = true;
    return queue->handle;
}

void queue_launch(Context *context, Queue *queue, const DeviceLaunch *launch, bool may_hold) {
    trail_add(&queue->regions, current_place());
    queue->has_unfenced_work = true;
    if (may_hold && batch_hold(context, queue->handle, &queue->batch, launch)) {
        context->holding_queues |= queue == &context->queues[SYNC_QUEUE] ? 0 : UINT64_C(1) << (queue - context->queues);
        return;
    }
    batch_submit(context, queue->handle, &queue->batch);
    context->driver->launch(context->device, queue->handle, launch);
}

static bool submit_held(Context *context, Queue *queue, bool only_if_stale) {
    if (!only_if_stale || batch_is_stale(&queue->batch))
        end_run_of_launches(context, queue);
    return queue->batch.count > 0;
}

bool queues_submit_held(Context *context, bool only_if_stale) {
    for (uint64_t left = context->holding_queues; left; left &= left - 1)
        if (!submit_held(context, &context->queues[__builtin_ctzll(left)], only_if_stale))
            context->holding_queues &= ~(left & -left);
    return submit_held(context, &context->queues[SYNC_QUEUE], only_if_stale) || context->holding_queues;
}

void queue_defer(Queue *queue, Deferred *deferred) {
    *(queue->first ? &queue->last->next : &queue->first) = deferred;
    queue->last = deferred;
    if (!queue->first_unfenced)
        queue->first_unfenced = deferred;
    queue->deferred_count++;
}

static void release_block(Context *context, Deferred *deferred) {
    (void)context;
    const DeferredRelease *release = (DeferredRelease *)deferred;
    release->queue->bytes_to_release -= release->block->size;
    pool_release(release->block);
}

void queue_defer_release(Queue *queue, Block *block) {
    DeferredRelease *release = allocate_zeroed(1, sizeof *release);
    *release = (DeferredRelease){{.run = release_block}, block, queue};
    queue->bytes_to_release += block->size;
    queue_defer(queue, &release->deferred);
}

static void run_first(Context *context, Queue *queue) {
    Deferred *deferred = queue->first;
    queue->first = deferred->next;
    if (deferred == queue->first_unfenced)
        queue->first_unfenced = deferred->next;
    queue->deferred_count--;
    queue->actions_run++;
    if (context->driver->queues && deferred->fence)
        context->driver->queues->release_fence(context->device, deferred->fence);
    if (deferred->run)
        deferred->run(context, deferred);
    free(deferred);
}

void queue_fence(Context *context, Queue *queue) {
    if (!queue->first_unfenced && queue->has_unfenced_work)
        queue_defer(queue, allocate_zeroed(1, sizeof(Deferred)));
    if (!queue->first_unfenced)
        return;
    end_run_of_launches(context, queue);
    queue->last_fence = context->driver->queues->record_fence(context->device, queue->handle, false);
    queue->first_unfenced->fence = queue->last_fence;
    queue->first_unfenced = NULL;
    queue->has_unfenced_work = false;
}

static bool first_can_run(Context *context, const Queue *queue) {
    if (!queue->first || queue->first == queue->first_unfenced)
        return false;
    return !queue->first->fence || context->driver->queues->fence_is_passed(context->device, queue->first->fence);
}

void queue_poll(Context *context, Queue *queue) {
    const RegionTrail *outer = set_suspects(&queue->regions);
    while (first_can_run(context, queue))
        run_first(context, queue);
    set_suspects(outer);
    if (!queue_is_busy(queue))
        queue->regions.count = 0;
}

size_t queue_actions_so_far(const Queue *queue) {
    return queue->actions_run + queue->deferred_count;
}

void queue_run_actions(Context *context, Queue *queue, size_t count) {
    while (queue->actions_run < count)
        run_first(context, queue);
}

bool queue_is_busy(const Queue *queue) {
    return queue->first || queue->has_unfenced_work;
}

/* One queue's end may imply that of others which it was joined to. */
static void poll_all(Context *context) {
    for (Queue *queue = context->queues; queue < context->queues + ASYNC_QUEUE_COUNT; queue++)
        if (queue->first)
            queue_poll(context, queue);
}

bool queue_test(Context *context, Queue *queue) {
    if (!queue->is_exposed && !queue_is_busy(queue))
        return true;
    bool has_finished;
    if (queue->is_exposed) {
        has_finished = context->driver->queues->is_idle(context->device, queue->handle);
    } else {
        queue_fence(context, queue);
        queue_poll(context, queue);
        has_finished = !queue_is_busy(queue);
    }
    if (has_finished)
        poll_all(context);
    return has_finished;
}

static void wait_for_device(const Context *context, void *handle, const RegionTrail *regions) {
    const RegionTrail *outer = set_suspects(regions);
    context->driver->queues->finish(context->device, handle);
    set_suspects(outer);
}

void queue_finish(Context *context, Queue *queue) {
    end_run_of_launches(context, queue);
    bool may_hold_work = queue->has_unfenced_work || queue->first != queue->first_unfenced;
    if (context->driver->queues && may_hold_work) {
        queues_submit_held(context, false);
        double start = profile_clock();
        wait_for_device(context, queue->handle, &queue->regions);
        report_implied_wait(context, start);
    }
    queue->has_unfenced_work = false;
    queue->regions.count = 0;
    while (queue->first)
        run_first(context, queue);
}

/* Returns whether there is any, counting what the program may have queued itself. */
static bool fence_all_work(Context *context, Queue *queue) {
    queue->has_unfenced_work |= queue->is_exposed;
    queue_fence(context, queue);
    return queue_is_busy(queue);
}

void queue_wait_unlocked(Context *context, Queue *queue) {
    if (!fence_all_work(context, queue))
        return;
    void *handle = queue->handle;
    RegionTrail regions = queue->regions;
    size_t finished_actions = queue_actions_so_far(queue);
    queues_submit_held(context, false);
    context_unlock(context);
    wait_for_device(context, handle, &regions);
    context_lock(context);
    /* Results must arrive now, even if the driver has not yet marked their fence as passed. */
    queue_run_actions(context, queue, finished_actions);
    queue_poll(context, queue);
    poll_all(context);
}

void queues_finish_async(Context *context) {
    if (!context->has_async_queues)
        return;
    poll_all(context);
    for (Queue *queue = context->queues; queue < context->queues + ASYNC_QUEUE_COUNT; queue++)
        if (queue_is_busy(queue))
            queue_finish(context, queue);
}

void queues_finish_all(Context *context) {
    queues_finish_async(context);
    queue_finish(context, &context->queues[SYNC_QUEUE]);
}

static bool has_running_work(const Context *context, const Queue *queue) {
    return queue->has_unfenced_work || (queue->first != queue->first_unfenced &&
                                        !context->driver->queues->fence_is_passed(context->device, queue->last_fence));
}

void queues_wait_for_device(Context *context) {
    queues_submit_held(context, false);
    for (Queue *queue = context->queues; queue < context->queues + QUEUE_COUNT; queue++)
        if (has_running_work(context, queue))
            wait_for_device(context, queue->handle, &queue->regions);
}

void queue_join(Context *context, Queue *later, Queue *earlier) {
    if (later != earlier && fence_all_work(context, earlier))
        context->driver->queues->queue_behind_fence(context->device, queue_submit(context, later), earlier->last_fence);
}

void queues_destroy(Context *context) {
    queues_finish_all(context);
    for (Queue *queue = context->queues; queue < context->queues + QUEUE_COUNT; queue++) {
        if (queue->own_handle)
            context->driver->queues->destroy(context->device, queue->own_handle);
        batch_free(&queue->batch);
        *queue = (Queue){0};
    }
}
