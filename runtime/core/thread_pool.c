/* Each thread has a share of the work, the same in every launch so that its data stays in its cache. A share is a few
 * blocks, and a thread that is done takes blocks from the others. So uneven gangs balance, and a launch never waits for
 * a thread that is asleep or has lost its processor before it began. */
#include "runtime/core/thread_pool.h"

#include "runtime/core/failure.h"
#include "runtime/core/settings.h"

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
    LEAST_STACK_SIZE = 64 << 20, /* Private arrays live there. Only the pages that are touched take memory. */
    SPINS_BEFORE_SLEEP = 4096,
    SPINS_PER_YIELD = 64
};

typedef struct Share {
    alignas(CACHE_LINE) atomic_int next_block;
    int end_block;
} Share;

/* A condition that threads first spin on, and then sleep on. */
typedef struct Gate {
    atomic_int sleepers;
    pthread_mutex_t lock;
    pthread_cond_t opened;
} Gate;

typedef struct ThreadPool {
    pthread_mutex_t caller_lock;
    int thread_count; /* 0 until the workers are started. */
    Share *shares;

    RangeFunction *function;
    void *const *parameters;
    AcccInt count;
    int block_count;

    /* Odd while a launch takes helpers. A worker reads the launch only after it has raised `helpers` and then seen an
     * odd value, and the caller changes the launch only after it has made the value even and then seen no helpers. */
    alignas(CACHE_LINE) atomic_uint epoch;
    alignas(CACHE_LINE) atomic_int helpers;
    Gate launch_begun, helpers_gone;
} ThreadPool;

#define GATE_INITIALIZER \
    { .lock = PTHREAD_MUTEX_INITIALIZER, .opened = PTHREAD_COND_INITIALIZER }
#define POOL_INITIALIZER \
    { .caller_lock = PTHREAD_MUTEX_INITIALIZER, .launch_begun = GATE_INITIALIZER, .helpers_gone = GATE_INITIALIZER }

static ThreadPool pool = POOL_INITIALIZER;

static int available_processors(void) {
    cpu_set_t set;
    if (sched_getaffinity(getpid(), sizeof set, &set) == 0)
        return CPU_COUNT(&set);
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

int thread_pool_size(void) {
    static atomic_int size;
    if (!size) {
        int wanted = setting_number("ACC_NUM_CORES", 1, available_processors());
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

static void gate_wait(Gate *gate, bool (*is_open)(unsigned argument), unsigned argument) {
    for (int spins = 1; spins <= SPINS_BEFORE_SLEEP; spins++) {
        if (is_open(argument))
            return;
        relax(spins);
    }
    pthread_mutex_lock(&gate->lock);
    gate->sleepers++;
    while (!is_open(argument))
        pthread_cond_wait(&gate->opened, &gate->lock);
    gate->sleepers--;
    pthread_mutex_unlock(&gate->lock);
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

static void run_blocks(int thread) {
    for (int i = 0; i < pool.thread_count; i++) {
        Share *share = &pool.shares[(thread + i) % pool.thread_count];
        for (int block; share->next_block < share->end_block && (block = share->next_block++) < share->end_block;)
            pool.function(pool.parameters, part_start(pool.count, pool.block_count, block),
                          part_start(pool.count, pool.block_count, block + 1));
    }
}

static bool epoch_differs(unsigned last_epoch) {
    return pool.epoch != last_epoch;
}

static bool has_no_helpers(unsigned unused) {
    (void)unused;
    return pool.helpers == 0;
}

static void *work(void *thread) {
    for (unsigned epoch = 0;;) {
        gate_wait(&pool.launch_begun, epoch_differs, epoch);
        epoch = pool.epoch;
        if (epoch % 2 == 0)
            continue;
        pool.helpers++;
        if (pool.epoch == epoch)
            run_blocks((int)(intptr_t)thread);
        if (--pool.helpers == 0)
            gate_wake(&pool.helpers_gone);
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

static void divide_work(AcccInt count) {
    int most_blocks = pool.thread_count * BLOCKS_PER_THREAD;
    pool.count = count;
    pool.block_count = count < most_blocks ? (int)count : most_blocks;
    for (int i = 0; i < pool.thread_count; i++) {
        Share *share = &pool.shares[i];
        atomic_store_explicit(&share->next_block, (int)part_start(pool.block_count, pool.thread_count, i),
                              memory_order_relaxed);
        share->end_block = (int)part_start(pool.block_count, pool.thread_count, i + 1);
    }
}

void thread_pool_run(RangeFunction *function, void *const *parameters, AcccInt count) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (count == 1 || thread_pool_size() == 1) {
        function(parameters, 0, count);
        return;
    }
    pthread_once(&once, watch_for_fork);
    pthread_mutex_lock(&pool.caller_lock);
    if (pool.thread_count == 0)
        start_workers();
    pool.function = function;
    pool.parameters = parameters;
    divide_work(count);
    pool.epoch++;
    gate_wake(&pool.launch_begun);
    run_blocks(0);
    pool.epoch++;
    gate_wait(&pool.helpers_gone, has_no_helpers, 0);
    pthread_mutex_unlock(&pool.caller_lock);
}
