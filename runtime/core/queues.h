/* A device's queues, and what the host must do once the work in them has finished.
 *
 * Every function here needs the context to be locked. A device without queues has only the synchronous one. */
#ifndef ACCC_RUNTIME_CORE_QUEUES_H
#define ACCC_RUNTIME_CORE_QUEUES_H

#include "runtime/core/failure.h"
#include "runtime/core/messages.h"
#include "runtime/core/pool.h"

typedef struct Context Context;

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
    bool has_unfenced_work;
    Deferred *first, *first_unfenced, *last;
    size_t deferred_count;
    void *last_fence;
    Place last_region;
    MessageStream messages;
    Block *arrival_count;
} Queue;

/* `async` is ACCC_ASYNC_SYNC or not negative. */
Queue *queue_for(Context *context, int async);

/* Returns the handle to queue work on. */
void *queue_submit(Queue *queue);

/* Runs `deferred` after the work queued so far, and after the actions deferred before it. */
void queue_defer(Queue *queue, Deferred *deferred);
void queue_defer_release(Queue *queue, Block *block);

/* Marks the end of what is queued, so that queue_poll can tell when it has finished. */
void queue_fence(Context *context, Queue *queue);
/* Runs the actions whose work has finished. Does not wait. */
void queue_poll(Context *context, Queue *queue);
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
