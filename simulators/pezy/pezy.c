#include "simulators/pezy/pezy.h"

#include "simulators/common/order.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

/* Far more than the chip's 2 KiB, which the host's frames could not be held to. */
enum { STACK_SIZE = 256 * 1024 };

/* Threads are independent, so those that meet at a barrier may have called it from different places. */
typedef struct Barrier {
    const AcccSimSite *site; /* Of the first to arrive. */
    int arrived;
    bool flushes;
    FiberQueue waiting;
} Barrier;

typedef struct Level {
    const char *name;
    int threads;
    Barrier *barriers; /* One for each unit of this level. */
} Level;

#define LEVEL(name, threads)                                      \
    {                                                             \
        name, threads, (Barrier[PEZY_CHIP_THREADS / (threads)]) { \
            { 0 }                                                 \
        }                                                         \
    }

static const Level levels[] = {
    [ACCC_PEZY_PE] = LEVEL("PE", PEZY_PE_THREADS),
    [ACCC_PEZY_VILLAGE] = LEVEL("village", PEZY_VILLAGE_THREADS),
    [ACCC_PEZY_CITY] = LEVEL("city", PEZY_CITY_THREADS),
    [ACCC_PEZY_PREFECTURE] = LEVEL("prefecture", PEZY_PREFECTURE_THREADS),
    [ACCC_PEZY_CHIP] = LEVEL("chip", PEZY_CHIP_THREADS),
};

/* One start of the chip. */
typedef struct Wave {
    int thread_count, ended_count;
    int start_order[PEZY_CHIP_THREADS];
} Wave;

static void end_thread(void);
static void name_thread(SimError *error, int thread);
static void explain_deadlock(SimError *error);

static const SimMachine machine = {.max_threads = PEZY_CHIP_THREADS,
                                   .stack_size = STACK_SIZE,
                                   .end_thread = end_thread,
                                   .name_thread = name_thread,
                                   .explain_deadlock = explain_deadlock};

/* The processor's lock guards all three, and the barriers. */
static SimProcessor processor = {.machine = &machine, .lock = PTHREAD_MUTEX_INITIALIZER};
static Wave wave;
static AcccPezyPort port;

static int unit_count(const Level *level) {
    return PEZY_CHIP_THREADS / level->threads;
}

/* A launch may fill only a part of a prefecture or of the chip. */
static int threads_in_unit(const Level *level, int unit) {
    int rest = wave.thread_count - unit * level->threads;
    return rest < level->threads ? rest : level->threads;
}

static void name_thread(SimError *error, int thread) {
    sim_fail_append(error, "thread %d of PE %d", thread % PEZY_PE_THREADS, port.first_pe + thread / PEZY_PE_THREADS);
}

/* Names the first barrier of each level that has threads waiting. */
static void explain_deadlock(SimError *error) {
    const char *separator = "";
    for (const Level *level = &levels[ACCC_PEZY_PE]; level <= &levels[ACCC_PEZY_CHIP]; level++) {
        int unit = 0;
        while (unit < unit_count(level) && !level->barriers[unit].arrived)
            unit++;
        if (unit == unit_count(level))
            continue;
        const Barrier *barrier = &level->barriers[unit];
        sim_fail_append(error, "%s%d of the %d threads of %s %d wait in " SIM_SITE_FORMAT, separator, barrier->arrived,
                        threads_in_unit(level, unit), level->name, unit, SIM_SITE(barrier->site));
        separator = ", ";
    }
    if (wave.ended_count)
        sim_fail_append(error, ", and %d have returned", wave.ended_count);
}

static void clear_barriers(void) {
    for (const Level *level = &levels[ACCC_PEZY_PE]; level <= &levels[ACCC_PEZY_CHIP]; level++)
        memset(level->barriers, 0, (size_t)unit_count(level) * sizeof(Barrier));
}

static void meet_at_barrier(const AcccSimSite *site, int level_number, int flushes) {
    if (level_number < ACCC_PEZY_PE || level_number > ACCC_PEZY_CHIP)
        sim_processor_abort(&processor, "called " SIM_SITE_FORMAT " with level %d, but the levels are %d to %d",
                            SIM_SITE(site), level_number, ACCC_PEZY_PE, ACCC_PEZY_CHIP);
    const Level *level = &levels[level_number];
    int unit = processor.team.thread >> __builtin_ctz(level->threads);
    Barrier *barrier = &level->barriers[unit];
    if (!barrier->arrived)
        *barrier = (Barrier){.site = site, .flushes = flushes};
    else if (barrier->flushes != flushes)
        sim_processor_abort(&processor,
                            "reached a divergent barrier: it called " SIM_SITE_FORMAT
                            ", while others wait in " SIM_SITE_FORMAT,
                            SIM_SITE(site), SIM_SITE(barrier->site));
    if (++barrier->arrived < threads_in_unit(level, unit)) {
        fiber_wait(&processor.team, &barrier->waiting);
        return;
    }
    barrier->arrived = 0;
    fiber_wake_all(&processor.team, &barrier->waiting);
}

/* It only hides latency, unless the thread is waiting for its partner. */
static void change_thread(void) {
    sim_processor_poll(&processor);
}

static void *locate(AcccSimAddress address, unsigned long size, unsigned alignment, const AcccSimSite *site) {
    (void)size;
    (void)alignment;
    (void)site;
    return (void *)address;
}

static void *locate_quietly(AcccSimAddress address, unsigned alignment, int is_write, const AcccSimSite *site) {
    (void)is_write;
    return locate(address, 1, alignment, site);
}

static void ignore_special(unsigned count) {
    (void)count;
}

static void ignore_enter(unsigned long bytes, const AcccSimSite *site) {
    (void)bytes;
    (void)site;
}

static void ignore_leave(unsigned long bytes) {
    (void)bytes;
}

static AcccSimRange atomic_bytes;

static void read_atomic(AcccSimAddress address, void *value, unsigned long size, int counts, const AcccSimSite *site) {
    (void)counts;
    atomic_bytes = (AcccSimRange){address, size};
    memcpy(value, locate(address, size, size, site), size);
}

static void write_atomic(const void *value) {
    bool changes = memcmp((void *)atomic_bytes.start, value, atomic_bytes.size) != 0;
    memcpy((void *)atomic_bytes.start, value, atomic_bytes.size);
    processor.call->program->module->port->after_atomic(changes);
}

static void end_thread(void) {
    wave.ended_count++;
}

static bool run_wave(const SimCall *call, int first_thread, int thread_count) {
    port.first_pe = first_thread / PEZY_PE_THREADS;
    wave.thread_count = thread_count;
    wave.ended_count = 0;
    sim_order_threads(call->seed, wave.start_order, thread_count, PEZY_PE_THREADS);
    if (sim_processor_run(&processor, wave.start_order, thread_count))
        return true;
    clear_barriers();
    return false;
}

bool pezy_is_launch_size(size_t threads) {
    return threads > 0 && threads <= INT_MAX && threads % PEZY_CITY_THREADS == 0;
}

bool pezy_launch(const SimCall *call, size_t threads, SimError *error) {
    assert(pezy_is_launch_size(threads));
    if (!sim_processor_begin(&processor, call, error))
        return false;
    port = (AcccPezyPort){.pe_count = (int)(threads / PEZY_PE_THREADS),
                          .barrier = meet_at_barrier,
                          .change_thread = change_thread,
                          .load = locate,
                          .store = locate,
                          .locate = locate_quietly,
                          .special = ignore_special,
                          .enter = ignore_enter,
                          .leave = ignore_leave,
                          .read_atomic = read_atomic,
                          .write_atomic = write_atomic};
    call->program->module->port->pezy = &port;
    bool succeeded = true;
    for (size_t first = 0; succeeded && first < threads; first += PEZY_CHIP_THREADS)
        succeeded = run_wave(call, (int)first,
                             threads - first < PEZY_CHIP_THREADS ? (int)(threads - first) : PEZY_CHIP_THREADS);
    call->program->module->port->pezy = NULL;
    sim_processor_end(&processor);
    return succeeded;
}
