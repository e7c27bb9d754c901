#include "simulators/fiber/team.h"

#include <stdlib.h>

/* Thousands of stacks fit neither the TLB nor the caches. So those that are needed soon are fetched ahead: in
 * the array's order while threads start, and then in the order of the queue that they waited in. */
enum { CACHED_FIBERS = 256, PREFETCH_DISTANCE = 16, PREFETCH_BATCH = 16 };

static void queue_append(FiberQueue *queue, Fiber *first, Fiber *last) {
    if (queue->first)
        queue->last->next = first;
    else
        queue->first = first;
    queue->last = last;
    last->next = NULL;
}

static Fiber *queue_take(FiberQueue *queue) {
    Fiber *fiber = queue->first;
    if (fiber)
        queue->first = fiber->next;
    return fiber;
}

static uint64_t return_to_caller(FiberTeam *team, FiberOutcome outcome) {
    Fiber *fiber = team->running;
    team->outcome = outcome;
    team->running = NULL;
    return fiber_context_switch(&fiber->context, &team->caller);
}

static void serve_threads(void *argument);

static bool prepare_fiber(FiberTeam *team) {
    FiberStack stack;
    if (!fiber_stacks_open(&team->stacks, team->prepared_count, &stack))
        return false;
    fiber_context_prepare(&team->fibers[team->prepared_count++].context, stack.base, stack.size, serve_threads, team);
    return true;
}

/* The one that became idle last, whose stack is the likeliest to be cached; or else the next in the array. */
static inline Fiber *take_fiber(FiberTeam *team) {
    Fiber *fiber = team->idle;
    if (fiber) {
        team->idle = fiber->next;
        return fiber;
    }
    if (team->used_count == team->prepared_count && !prepare_fiber(team))
        return NULL;
    return &team->fibers[team->used_count++];
}

static inline Fiber *start_thread(FiberTeam *team) {
    Fiber *fiber = take_fiber(team);
    if (fiber) {
        if (team->used_count > CACHED_FIBERS)
            fiber_context_prefetch(&fiber[PREFETCH_DISTANCE].context);
        fiber->later = NULL;
        team->busy_count++;
        team->job.thread_count--;
        fiber->thread = *team->job.threads++;
    }
    return fiber;
}

/* A prefetch that misses the TLB holds the processor up, so several are made to wait together. */
static void prefetch_batch(const Fiber *first) {
    for (int line = 0; line < FIBER_PREFETCHED_LINES; line++) {
        const Fiber *fiber = first;
        for (int i = 0; fiber && i < PREFETCH_BATCH; i++, fiber = fiber->next)
            fiber_context_prefetch_line(&fiber->context, line);
    }
}

static uint64_t resume(FiberTeam *team, FiberContext *from, Fiber *fiber) {
    if (fiber->later)
        prefetch_batch(fiber->later);
    team->running = fiber;
    team->thread = fiber->thread;
    return from == &fiber->context ? from->message : fiber_context_switch(from, &fiber->context);
}

/* With no thread woken. */
static uint64_t start_or_resume_thread(FiberTeam *team) {
    Fiber *next = team->job.thread_count ? start_thread(team) : queue_take(&team->yielded);
    if (!next && !team->job.thread_count && team->busy_count && team->job.when_idle) {
        team->job.when_idle();
        next = queue_take(&team->woken);
    }
    if (next)
        return resume(team, &team->running->context, next);
    if (team->job.thread_count)
        return return_to_caller(team, FIBERS_OUT_OF_STACKS);
    return return_to_caller(team, team->busy_count ? FIBERS_DEADLOCKED : FIBERS_FINISHED);
}

static inline uint64_t run_another_thread(FiberTeam *team) {
    Fiber *woken = queue_take(&team->woken);
    return woken ? resume(team, &team->running->context, woken) : start_or_resume_thread(team);
}

/* The life of a fiber. It rests between threads inside run_another_thread, so it needs preparing only once. */
static void serve_threads(void *argument) {
    FiberTeam *team = argument;
    Fiber *fiber = team->running;
    for (;;) {
        team->job.body(team->job.arguments);
        team->job.epilogue();
        fiber->next = team->idle;
        team->idle = fiber;
        team->busy_count--;
        run_another_thread(team);
    }
}

static void catch_fault(void *data, int signal, const void *address) {
    FiberTeam *team = data;
    if (!team->running)
        return;
    team->fault_signal = signal;
    team->fault_address = address;
    bool overflowed = fiber_stacks_is_guard(&team->stacks, (int)(team->running - team->fibers), address);
    return_to_caller(team, overflowed ? FIBERS_OVERFLOWED : FIBERS_FAULTED);
}

bool fiber_team_create(FiberTeam *team, int capacity, size_t stack_size) {
    *team = (FiberTeam){.fibers = calloc((size_t)capacity + PREFETCH_DISTANCE, sizeof(Fiber))};
    FiberStack signal_stack; /* The one after the fibers' own. */
    if (!team->fibers || !fiber_stacks_reserve(&team->stacks, capacity + 1, stack_size) ||
        !fiber_stacks_open(&team->stacks, capacity, &signal_stack)) {
        fiber_team_destroy(team);
        return false;
    }
    team->trap = (FaultTrap){
        .catch_fault = catch_fault, .data = team, .stack = signal_stack.base, .stack_size = signal_stack.size};
    return true;
}

void fiber_team_destroy(FiberTeam *team) {
    fiber_stacks_release(&team->stacks);
    free(team->fibers);
    *team = (FiberTeam){0};
}

void fiber_team_enter(FiberTeam *team) {
    fault_trap_set(&team->trap);
}

void fiber_team_leave(FiberTeam *team) {
    fault_trap_clear(&team->trap);
}

static void give_up_fibers(FiberTeam *team) {
    team->prepared_count = team->busy_count = 0;
    team->woken = team->yielded = (FiberQueue){0};
}

FiberOutcome fiber_team_run(FiberTeam *team, const FiberJob *job) {
    if (job->thread_count == 0)
        return FIBERS_FINISHED;
    team->job = *job;
    team->idle = NULL;
    team->used_count = 0;
    Fiber *first = start_thread(team);
    if (!first)
        return FIBERS_OUT_OF_STACKS;
    resume(team, &team->caller, first);
    if (team->outcome != FIBERS_FINISHED)
        give_up_fibers(team);
    return team->outcome;
}

uint64_t fiber_wait(FiberTeam *team, FiberQueue *queue) {
    Fiber *fiber = team->running;
    fiber->later = NULL;
    queue_append(queue, fiber, fiber);
    if (queue != &team->yielded && ++queue->length > PREFETCH_DISTANCE) {
        queue->lagging = queue->lagging ? queue->lagging->next : queue->first;
        if (queue->length % PREFETCH_BATCH == 1)
            queue->lagging->later = fiber;
    }
    return run_another_thread(team);
}

void fiber_wake_all(FiberTeam *team, FiberQueue *queue) {
    if (queue->first)
        queue_append(&team->woken, queue->first, queue->last);
    *queue = (FiberQueue){0};
}

void fiber_wake_first(FiberTeam *team, FiberQueue *queue) {
    FiberQueue earlier = team->woken;
    team->woken = (FiberQueue){0};
    fiber_wake_all(team, queue);
    if (earlier.first) {
        *(team->woken.first ? &team->woken.last->next : &team->woken.first) = earlier.first;
        team->woken.last = earlier.last;
    }
}

void fiber_yield(FiberTeam *team) {
    fiber_wait(team, &team->yielded);
}

void fiber_abort(FiberTeam *team) {
    return_to_caller(team, FIBERS_ABORTED);
    abort(); /* Nothing resumes a fiber that was given up. */
}
