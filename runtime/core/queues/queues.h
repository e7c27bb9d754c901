/* A device's queues, and what the host must do once the work in them has finished.
 *
 * Every function here needs the context to be locked. A device without queues has only the synchronous one. */
#ifndef ACCC_RUNTIME_CORE_QUEUES_QUEUES_H
#define ACCC_RUNTIME_CORE_QUEUES_QUEUES_H

#include "runtime/core/compute/messages.h"
#include "runtime/core/pool.h"
#include "runtime/core/queues/launch_batch.h"
#include "runtime/core/support/failure.h"

/* Async values that differ by a multiple of ASYNC_QUEUE_COUNT share a queue. */
enum { ASYNC_QUEUE_COUNT = 64, SYNC_QUEUE = ASYNC_QUEUE_COUNT, QUEUE_COUNT };

/* The first member of a struct from malloc, which is freed after `run`. */
typedef struct Deferred {
    void (*run)(Context *context, struct Deferred *deferred);
    struct Deferred *next;
    void *fence; /* Once it is passed, this action can run, and all after it up to the next with a fence. */
} Deferred;

typedef struct Queue {
    void *handle;     /* What the driver is given. */
    void *own_handle; /* What the driver created, though the program may have put its own in its place. */
    /* The program has the handle. It may queue work unseen, which its waits and tests must cover. It may also destroy a
     * handle of its own once our work is done, so nothing else touches the handle of a queue that is not busy. */
    bool is_exposed;
    bool is_timed, has_unfenced_work;
    Deferred *first, *first_unfenced, *last;
    size_t deferred_count, actions_run, bytes_to_release;
    void *last_fence;
    RegionTrail regions;
    LaunchBatch batch;
    MessageStream messages;
    Block *arrival_count;
} Queue;

/* `async` is ACCC_ASYNC_SYNC or not negative. */
Queue *queue_for(Context *context, int async);
/* Lets a queue of the driver take timed fences. */
void queue_make_timed(Context *context, Queue *queue);

/* Returns the handle to queue work on. */
void *queue_submit(Context *context, Queue *queue);
/* Queues a kernel of the current region. With `may_hold` the device may not get it until the queue is next used for
 * anything else, or until queues_submit_held. */
void queue_launch(Context *context, Queue *queue, const DeviceLaunch *launch, bool may_hold);
/* Returns whether any launch is still held. */
bool queues_submit_held(Context *context, bool only_if_stale);

/* Runs `deferred` after the work queued so far, and after the actions deferred before it. */
void queue_defer(Queue *queue, Deferred *deferred);
void queue_defer_release(Queue *queue, Block *block);

/* Marks the end of what is queued, so that queue_poll can tell when it has finished. */
void queue_fence(Context *context, Queue *queue);
/* Runs the actions whose work has finished. Does not wait. */
void queue_poll(Context *context, Queue *queue);
size_t queue_actions_so_far(const Queue *queue);
/* Runs the actions up to such a count. The caller knows that their work has finished. */
void queue_run_actions(Context *context, Queue *queue, size_t count);
bool queue_is_busy(const Queue *queue);
/* Whether all its work has finished. Does not wait. */
bool queue_test(Context *context, Queue *queue);

/* Waits for the work and runs the actions. */
void queue_finish(Context *context, Queue *queue);
/* The same, but lets other threads use the device meanwhile. */
void queue_wait_unlocked(Context *context, Queue *queue);
void queues_finish_async(Context *context);
void queues_finish_all(Context *context);
/* Waits for all work, but runs no action. */
void queues_wait_for_device(Context *context);

/* What is queued on `later` from now on starts after what `earlier` holds now. */
void queue_join(Context *context, Queue *later, Queue *earlier);

void queues_destroy(Context *context);

#endif
