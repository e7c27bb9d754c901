#include "runtime/core/context.h"

#include "runtime/core/compute/images.h"
#include "runtime/core/data/declare.h"
#include "runtime/core/profile/stopwatch.h"
#include "runtime/core/profile/tuning.h"
#include "runtime/core/queues/transfer.h"
#include "runtime/core/watcher.h"

#include <stdio.h>
#include <stdlib.h>

static atomic_bool is_exiting;

bool process_is_exiting(void) {
    return is_exiting;
}

void context_init(Context *context, const Target *target, const DeviceDriver *driver, int number) {
    context->target = target;
    context->driver = driver;
    context->number = number;
    driver->describe(number, &context->info);
    pthread_mutex_init(&context->lock, NULL);
}

bool context_lock_at_exit(Context *context) {
    if (context->driver->check_exit)
        context->driver->check_exit();
    return context->driver->queues && context_lock_if_open(context);
}

/* Queued regions still owe their printf output. Their results are dropped: the variables may be gone. */
static void finish_at_exit(Context *context, void *unused) {
    (void)unused;
    if (!context_lock_at_exit(context))
        return;
    cancel_readbacks(context);
    queues_finish_all(context);
    context_unlock(context);
}

static void handle_exit(void) {
    is_exiting = true;
    set_current_place((Place){0});
    if (!is_failing())
        for_each_context(finish_at_exit, NULL);
}

static void *allocate_pageable(void *device, size_t size) {
    (void)device;
    return malloc(size);
}

static void release_pageable(void *device, void *address, size_t size) {
    (void)device, (void)size;
    free(address);
}

static void create_pools(Context *context) {
    const DeviceDriver *driver = context->driver;
    bool pools_memory = (!driver->is_simulator || driver->mark_block) && !driver->shares_memory;
    context->memory = (Pool){.device = context->device,
                             .allocate = driver->allocate,
                             .release = driver->release,
                             .mark = driver->mark_block,
                             .keep_limit = pools_memory ? context->info.memory / 8 : 0};
    context->staging = (Pool){.device = context->device,
                              .allocate = driver->allocate_pinned ? driver->allocate_pinned : allocate_pageable,
                              .release = driver->allocate_pinned ? driver->release_pinned : release_pageable,
                              .keep_limit = STAGING_LIMIT};
}

static void announce_simulator(const Target *target) {
    static atomic_bool is_announced[TARGET_COUNT];
    if (!atomic_exchange(&is_announced[target - targets], true))
        fprintf(stderr, "accc: no %s device was found (%s), so kernels run on the simulator\n", target->name,
                target_devices(target)->no_hardware_reason);
}

static void open_device(Context *context) {
    if (context->driver->is_simulator && context->target->hardware)
        announce_simulator(context->target);
    tuning_note_device(context);
    context->device = context->driver->open(context->number);
    context->is_open = true;
    create_pools(context);
    profile_note_device(context);
    /* Handlers run in reverse order, so this one comes before any that the driver has just installed. */
    if (context->shutdowns == 0)
        atexit(handle_exit);
}

static void make_current(Context *context) {
    if (context->driver->make_current)
        context->driver->make_current(context->device);
}

static void take_lock(Context *context) {
    if (is_failing())
        fail("OpenACC cannot be used after an error");
    pthread_mutex_lock(&context->lock);
}

void context_lock(Context *context) {
    if (context->is_lost_in_fork)
        fail("%s device %d cannot be used in a child process, because its driver was started before the fork",
             context->target->name, context->number);
    take_lock(context);
    if (!context->is_open)
        open_device(context);
    make_current(context);
    map_new_declarations(context);
}

bool context_lock_if_open(Context *context) {
    if (context->is_lost_in_fork)
        return false;
    take_lock(context);
    if (!context->is_open) {
        context_unlock(context);
        return false;
    }
    make_current(context);
    return true;
}

void context_unlock(Context *context) {
    pthread_mutex_unlock(&context->lock);
}

void context_shut_down(Context *context) {
    /* The host has nothing to give back, and other threads may be running regions on it. */
    if (context->driver->shares_memory || !context_lock_if_open(context))
        return;
    WATCH(context, wait, ALL_QUEUES, ACCC_ASYNC_SYNC);
    queues_destroy(context);
    stopwatch_forget_clock(context);
    forget_all_declarations(context);
    unload_all_images(context);
    present_clear(&context->present);
    context->atomic_lock = NULL;
    pool_clear(&context->memory);
    pool_clear(&context->staging);
    context->driver->close(context->device);
    context->is_open = false;
    context->shutdowns++;
    context_unlock(context);
}

void context_forget_unit(Context *context, const AcccUnit *unit) {
    if (!context_lock_if_open(context))
        return;
    queues_finish_all(context);
    unmap_declarations(context, unit);
    unload_image(context, unit);
    context_unlock(context);
}

Block *context_try_allocate(Context *context, size_t size) {
    Block *block = pool_allocate(&context->memory, size);
    if (block)
        return block;
    queues_finish_all(context);
    return pool_allocate(&context->memory, size);
}

Block *context_allocate(Context *context, size_t size, const char *purpose) {
    Block *block = context_try_allocate(context, size);
    if (!block)
        fail("out of memory on %s device %d: %zu bytes are needed for '%s', and %zu of %zu are free",
             context->target->name, context->number, size, purpose, context_free_memory(context), context->info.memory);
    return block;
}

size_t context_free_memory(Context *context) {
    const Pool *pool = &context->memory;
    if (context->driver->free_memory)
        return context->driver->free_memory(context->device) + (pool->reserved - pool->used);
    return context->info.memory > pool->used ? context->info.memory - pool->used : 0;
}
