/* All that the core keeps for one device. It exists from the time that the device is listed, and is opened on demand.
 */
#ifndef ACCC_RUNTIME_CORE_CONTEXT_H
#define ACCC_RUNTIME_CORE_CONTEXT_H

#include "runtime/core/data/present.h"
#include "runtime/core/pool.h"
#include "runtime/core/queues/queues.h"
#include "runtime/core/targets.h"

#include <pthread.h>
#include <stdatomic.h>

struct Context {
    const Target *target;
    const DeviceDriver *driver;
    int number;
    DeviceInfo info;
    bool is_lost_in_fork;
    atomic_bool is_held_for_fork;

    /* Guards all below. A directive holds it from start to end, so threads see each other's directives whole. It is
     * not held while a kernel runs on the host, or while a wait directive waits. */
    pthread_mutex_t lock;
    bool is_open;
    unsigned long shutdowns;
    void *device;
    Pool memory, staging;
    PresentTable present;
    Queue queues[QUEUE_COUNT];
    bool has_async_queues;
    uint64_t holding_queues; /* A bit for each asynchronous one that may hold launches back. */
    /* Kernels have been given memory that is not the runtime's. It may be managed or mapped, and then the host can see
     * results with no directive. */
    bool has_foreign_memory;
    IntervalMap readbacks; /* By the host bytes that they will overwrite. */
    IntervalMap images;    /* By the address of their unit. */
    Block *atomic_lock;
    /* The last fence that the profile has timed, and when it was passed on the wall clock. */
    void *clock_fence;
    double clock_seconds;
    struct DeclaredData *declared;
    unsigned long last_declaration;
};

void context_init(Context *context, const Target *target, const DeviceDriver *driver, int number);

/* Locks the context, opens the device, and maps the declare directives that it has not seen. */
void context_lock(Context *context);
/* Returns false, with the context unlocked, if the device is not open. */
bool context_lock_if_open(Context *context);
/* The same, but also for a device without queues, which has no work to wait for. */
bool context_lock_at_exit(Context *context);
void context_unlock(Context *context);

/* Finishes the device's work and ends all its data. */
void context_shut_down(Context *context);

/* Drops what the device holds of a unit that is about to be unloaded. */
void context_forget_unit(Context *context, const AcccUnit *unit);

/* When memory is short this waits for the queues, which may hold some. Returns NULL if that does not help. */
Block *context_try_allocate(Context *context, size_t size);
/* Fails instead, and says what the memory was for. */
Block *context_allocate(Context *context, size_t size, const char *purpose);
size_t context_free_memory(Context *context);

/* Whether exit handlers have begun to run, after which a driver may be gone at any time. */
bool process_is_exiting(void);

#endif
