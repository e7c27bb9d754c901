/* Each thread has a share of the work, the same in every launch so that its data stays in its cache. A share is a few
 * blocks, and a thread that is done takes blocks from the others. So uneven gangs balance, and a launch never waits for
 * a thread that is asleep or has lost its processor before it began.
 *
 * A worker watches only its own share's cache line, and reports there, so a launch writes to no line that all contend
 * for. */
#include "runtime/core/support/thread_pool.h"

#include "runtime/core/support/failure.h"
#include "runtime/core/support/settings.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    CACHE_LINE = 64,
    MOST_THREADS = 4096,
    BLOCKS_PER_THREAD = 8,
    LEAST_STACK_SIZE = 64 << 20,  /* Private arrays live there. Only the pages that are touched take memory. */
    SPINS_BEFORE_SLEEP = 1 << 15, /* A millisecond or two. Waking a thread takes as long as dozens of small regions. */
    SPINS_PER_YIELD = 64
};

typedef struct Blocks {
    alignas(uint32_t) uint16_t next;
    uint16_t end;
} Blocks;

_Static_assert(MOST_THREADS *BLOCKS_PER_THREAD <= UINT16_MAX, "blocks are numbered in 16 bits");

typedef struct Share {
    alignas(CACHE_LINE) _Atomic Blocks unclaimed;
    atomic_int unfinished;
} Share;

/* Where threads sleep once they have spun for long enough. */
typedef struct Gate {
    alignas(CACHE_LINE) atomic_int sleepers;
    pthread_mutex_t lock;
    pthread_cond_t opened;
} Gate;

/* A thread reads it only while it holds a claimed block, and it changes only when all blocks are finished. */
typedef struct Launch {
    alignas(CACHE_LINE) RangeFunction *function;
    void *const *parameters;
    AcccInt count;
    int block_count, share_count;
} Launch;

typedef struct ThreadPool {
    pthread_mutex_t caller_lock;
    alignas(CACHE_LINE) int thread_count; /* 0 until the workers are started. */
    Share *shares;
    Launch launch;
    Gate launch_begun, share_finished;
} ThreadPool;

#define GATE_INITIALIZER \
    { .lock = PTHREAD_MUTEX_INITIALIZER, .opened = PTHREAD_COND_INITIALIZER }
#define POOL_INITIALIZER \
    { .caller_lock = PTHREAD_MUTEX_INITIALIZER, .launch_begun = GATE_INITIALIZER, .share_finished = GATE_INITIALIZER }

static ThreadPool pool = POOL_INITIALIZER;
static atomic_int sharing_processes = 1;
/* The work may call a function that has a region of its own, and that must not wait for the pool. */
static _Thread_local bool is_in_launch;

static int available_processors(void) {
    cpu_set_t set;
    if (sched_getaffinity(getpid(), sizeof set, &set) == 0)
        return CPU_COUNT(&set);
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

void thread_pool_share(int processes) {
    sharing_processes = processes;
}

int thread_pool_size(void) {
    static atomic_int size;
    if (!size) {
        int part = available_processors() / sharing_processes;
        int wanted = setting_number("ACC_NUM_CORES", 1, part > 0 ? part : 1);
        size = wanted < MOST_THREADS ? wanted : MOST_THREADS;
    }
    return size;
}

static void relax(int spins) {
    if (spins % SPINS_PER_YIELD == 0)
        sched_yield();
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#endif
}

/* A sleeper spins again once it is woken, even if the others have left it nothing. Otherwise it would miss every one of
 * a series of short launches. */
static void gate_wait(Gate *gate, bool (*is_open)(Share *share), Share *share) {
    for (int spins = 1; !is_open(share); spins++) {
        relax(spins);
        if (spins < SPINS_BEFORE_SLEEP)
            continue;
        pthread_mutex_lock(&gate->lock);
        gate->sleepers++;
        if (!is_open(share))
            pthread_cond_wait(&gate->opened, &gate->lock);
        gate->sleepers--;
        pthread_mutex_unlock(&gate->lock);
        spins = 0;
    }
}

static void gate_wake(Gate *gate) {
    if (gate->sleepers == 0)
        return;
    pthread_mutex_lock(&gate->lock);
    pthread_cond_broadcast(&gate->opened);
    pthread_mutex_unlock(&gate->lock);
}

static AcccInt part_start(AcccInt total, AcccInt parts, AcccInt part) {
    AcccInt remainder = total % parts;
    return total / parts * part + (part < remainder ? part : remainder);
}

static bool has_unclaimed_block(Share *share) {
    Blocks blocks = share->unclaimed;
    return blocks.next < blocks.end;
}

static bool is_finished(Share *share) {
    return share->unfinished == 0;
}

/* Returns the number of shares that are worth a worker's visit: none unless they have several blocks each. */
static int run_share(Share *share) {
    int worth_visiting = 0;
    for (Blocks blocks = share->unclaimed; blocks.next < blocks.end;) {
        if (!atomic_compare_exchange_weak(&share->unclaimed, &blocks, ((Blocks){blocks.next + 1, blocks.end})))
            continue;
        const Launch *launch = &pool.launch;
        worth_visiting = launch->block_count > launch->share_count ? launch->share_count : 0;
        launch->function(launch->parameters, part_start(launch->count, launch->block_count, blocks.next),
                         part_start(launch->count, launch->block_count, blocks.next + 1));
        if (--share->unfinished == 0)
            gate_wake(&pool.share_finished);
        blocks = share->unclaimed;
    }
    return worth_visiting;
}

static void *work(void *number) {
    int thread = (int)(intptr_t)number;
    is_in_launch = true;
    for (;;) {
        gate_wait(&pool.launch_begun, has_unclaimed_block, &pool.shares[thread]);
        int share_count = run_share(&pool.shares[thread]);
        for (int i = 1; i < share_count; i++)
            run_share(&pool.shares[(thread + i) % share_count]);
    }
    return NULL;
}

static size_t worker_stack_size(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY && limit.rlim_cur > LEAST_STACK_SIZE)
        return limit.rlim_cur;
    return LEAST_STACK_SIZE;
}

/* The program's signals go to its own threads, but a fault must reach its handler. */
static sigset_t block_program_signals(void) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGPROF};
    sigset_t blocked, previous;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    return previous;
}

static void forget_workers(void) {
    free(pool.shares);
    pool = (ThreadPool)POOL_INITIALIZER;
}

static void watch_for_fork(void) {
    pthread_atfork(NULL, NULL, forget_workers);
}

/* Where the system grants fewer threads than were asked for, those that exist do all the work. */
static void start_workers(void) {
    pool.shares = allocate_aligned(CACHE_LINE, thread_pool_size() * sizeof *pool.shares);
    for (int i = 0; i < thread_pool_size(); i++) {
        atomic_init(&pool.shares[i].unclaimed, (Blocks){0});
        atomic_init(&pool.shares[i].unfinished, 0);
    }
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, worker_stack_size());
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    sigset_t signals = block_program_signals();
    pthread_t worker;
    intptr_t count = 1;
    while (count < thread_pool_size() && pthread_create(&worker, &attributes, work, (void *)count) == 0)
        count++;
    pool.thread_count = (int)count;
    pthread_sigmask(SIG_SETMASK, &signals, NULL);
    pthread_attr_destroy(&attributes);
}

static void begin_launch(RangeFunction *function, void *const *parameters, AcccInt count) {
    int most_blocks = pool.thread_count * BLOCKS_PER_THREAD;
    int block_count = count < most_blocks ? (int)count : most_blocks;
    int share_count = block_count < pool.thread_count ? block_count : pool.thread_count;
    pool.launch = (Launch){function, parameters, count, block_count, share_count};
    for (int i = 0; i < share_count; i++) {
        Blocks blocks = {part_start(block_count, share_count, i), part_start(block_count, share_count, i + 1)};
        atomic_store_explicit(&pool.shares[i].unfinished, blocks.end - blocks.next, memory_order_relaxed);
        atomic_store_explicit(&pool.shares[i].unclaimed, blocks, memory_order_release);
    }
    /* A worker that is about to sleep sees its blocks, or else is seen to sleep. */
    atomic_thread_fence(memory_order_seq_cst);
    gate_wake(&pool.launch_begun);
}

void thread_pool_run(RangeFunction *function, void *const *parameters, AcccInt count) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (count == 1 || thread_pool_size() == 1 || is_in_launch) {
        function(parameters, 0, count);
        return;
    }
    pthread_once(&once, watch_for_fork);
    pthread_mutex_lock(&pool.caller_lock);
    if (pool.thread_count == 0)
        start_workers();
    is_in_launch = true;
    begin_launch(function, parameters, count);
    for (int i = 0; i < pool.launch.share_count; i++)
        run_share(&pool.shares[i]);
    for (int i = 0; i < pool.launch.share_count; i++)
        gate_wait(&pool.share_finished, is_finished, &pool.shares[i]);
    is_in_launch = false;
    pthread_mutex_unlock(&pool.caller_lock);
}
