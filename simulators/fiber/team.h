/* Runs many simulated threads on one real one.
 *
 * A thread runs until it waits, yields or ends. Then the first of these goes on: a thread that was woken, one that has
 * not started, one that yielded. A thread holds a fiber only from its start to its end, so threads that never wait all
 * share one stack, and a group that waits only for itself finishes before the next group starts. */
#ifndef ACCC_SIMULATORS_FIBER_TEAM_H
#define ACCC_SIMULATORS_FIBER_TEAM_H

#include "simulators/fiber/context.h"
#include "simulators/fiber/faults.h"
#include "simulators/fiber/stacks.h"

typedef struct Fiber {
    FiberContext context;
    struct Fiber *next;  /* In the one queue or list that holds it. */
    struct Fiber *later; /* Starts a batch some way behind it in its queue, or is NULL. */
    int thread;
} Fiber;

/* A zeroed queue is an empty one. */
typedef struct FiberQueue {
    Fiber *first, *last;
    Fiber *lagging; /* The next to learn of a later one, once the queue is long. */
    int length;
} FiberQueue;

typedef enum FiberOutcome {
    FIBERS_FINISHED,
    FIBERS_DEADLOCKED, /* Every thread that has not ended waits. */
    FIBERS_ABORTED,
    FIBERS_OVERFLOWED,
    FIBERS_FAULTED,
    FIBERS_OUT_OF_STACKS /* errno says why. */
} FiberOutcome;

typedef struct FiberJob {
    const int *threads; /* In the order in which they start. At most the team's capacity. */
    int thread_count;
    void (*body)(void *const *arguments);
    void *const *arguments;
    void (*epilogue)(void);  /* Runs in each thread after the body. It must not wait or yield. */
    void (*when_idle)(void); /* May wake threads, when all that have not ended wait. It may be NULL. */
} FiberJob;

typedef struct FiberTeam {
    int thread; /* The running one, or the one that ended the run. */
    int fault_signal;
    const void *fault_address;
    FiberStacks stacks;

    /* The rest is private. */
    Fiber *fibers, *running, *idle;
    int prepared_count, used_count, busy_count; /* Fibers: ever, in this run, and now. */
    FiberQueue woken, yielded;
    FiberJob job; /* Its threads are those that have yet to start. */
    FiberOutcome outcome;
    FiberContext caller;
    FaultTrap trap;
} FiberTeam;

/* The team must stay in place. On failure errno says why. */
bool fiber_team_create(FiberTeam *team, int capacity, size_t stack_size);
void fiber_team_destroy(FiberTeam *team);

/* These enclose a series of runs by the calling thread, during which faults become outcomes. */
void fiber_team_enter(FiberTeam *team);
void fiber_team_leave(FiberTeam *team);

/* After a failure, threads that were under way are given up, and so must be the queues that they waited in. */
FiberOutcome fiber_team_run(FiberTeam *team, const FiberJob *job);

/* The running thread calls these. */
uint64_t fiber_wait(FiberTeam *team, FiberQueue *queue); /* Returns the message in its fiber's context. */
void fiber_wake_all(FiberTeam *team, FiberQueue *queue);
/* They go before those that were woken earlier, while their stacks are still in the caches. */
void fiber_wake_first(FiberTeam *team, FiberQueue *queue);
void fiber_yield(FiberTeam *team);
_Noreturn void fiber_abort(FiberTeam *team);

#endif
