#include "runtime/core/targets.h"

#include "runtime/core/context.h"

#include <stdatomic.h>
#include <strings.h>

const Target targets[TARGET_COUNT] = {
    [TARGET_HOST] = {"host", "multicore", acc_device_host, &driver_host, NULL},
    {"cuda", "nvidia", acc_device_nvidia, &driver_cuda, &driver_simt},
    {"opencl", NULL, acc_device_opencl, &driver_opencl, NULL},
    {"pezy", NULL, acc_device_pezy, NULL, &driver_pezy},
    {"mncore", NULL, acc_device_mncore, NULL, &driver_mncore},
    [TARGET_CHECKED] = {"checked", NULL, acc_device_not_host, NULL, &driver_checked},
};

static DeviceList lists[TARGET_COUNT];
static atomic_bool is_listed[TARGET_COUNT];
static pthread_mutex_t listing_lock = PTHREAD_MUTEX_INITIALIZER;

const Target *target_named(const char *name) {
    for (const Target *target = targets; target < targets + TARGET_COUNT; target++)
        if (strcasecmp(name, target->name) == 0 || (target->alias && strcasecmp(name, target->alias) == 0))
            return target;
    return NULL;
}

const Target *target_of_type(acc_device_t type) {
    for (const Target *target = targets; target < targets + TARGET_COUNT; target++)
        if (target->type == type)
            return target;
    return NULL;
}

static void list_devices(const Target *target, DeviceList *list) {
    *list = (DeviceList){.driver = target->hardware};
    if (target->hardware)
        list->count = target->hardware->count(&list->no_hardware_reason);
    if (!list->count && target->simulator) {
        list->driver = target->simulator;
        const char *reason = NULL;
        list->count = target->simulator->count(&reason);
        if (!list->count)
            list->no_hardware_reason = reason;
    }
    list->contexts = allocate_zeroed(list->count, sizeof *list->contexts);
    for (int i = 0; i < list->count; i++)
        context_init(&list->contexts[i], target, list->driver, i);
}

const DeviceList *target_devices(const Target *target) {
    ptrdiff_t index = target - targets;
    if (!is_listed[index]) {
        pthread_mutex_lock(&listing_lock);
        if (!is_listed[index])
            list_devices(target, &lists[index]);
        is_listed[index] = true;
        pthread_mutex_unlock(&listing_lock);
    }
    return &lists[index];
}

void for_each_context(void (*visit)(Context *context, void *argument), void *argument) {
    for (int i = 0; i < TARGET_COUNT; i++)
        for (int number = 0; is_listed[i] && number < lists[i].count; number++)
            visit(&lists[i].contexts[number], argument);
}

/* Real drivers fork helper programs while we call them, so a fork must wait for no lock that such a call holds. */
static void hold_for_fork(Context *context, void *unused) {
    (void)unused;
    if (!context->driver->survives_fork)
        return;
    pthread_mutex_lock(&context->lock);
    context->is_held_for_fork = true;
}

static void release_after_fork(Context *context, void *is_child) {
    if (context->is_held_for_fork) {
        context->is_held_for_fork = false;
        pthread_mutex_unlock(&context->lock);
    } else if (*(bool *)is_child) {
        context->is_lost_in_fork = true;
    }
}

void targets_before_fork(void) {
    for_each_context(hold_for_fork, NULL);
}

void targets_after_fork(bool is_child) {
    for_each_context(release_after_fork, &is_child);
    if (is_child)
        pthread_mutex_init(&listing_lock, NULL);
}
