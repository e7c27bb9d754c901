/* The device of -fsanitize=acc. Its memory is in the process, apart from the program's, and it does all work at once
 * and on the calling thread. */
#include "runtime/core/selection.h"
#include "runtime/core/units.h"
#include "runtime/devices/checked/data_movement.h"
#include "runtime/devices/checked/launch.h"
#include "runtime/devices/checked/reports/findings.h"
#include "runtime/devices/checked/state/lock.h"
#include "runtime/devices/checked/state/order.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A few gangs are enough to show that code counts on there being one. */
enum { DEFAULT_GANGS = 3 };

static void start_once(void) {
    units_ask_for_checks();
    forget_default_target();
    findings_start();
}

void accc_check_start(int version) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (version > ACCC_CHECK_VERSION)
        fail("a file was compiled with -fsanitize=acc by a newer accc than the runtime library, version " ACCC_VERSION);
    pthread_once(&once, start_once);
}

static int checked_count(const char **reason) {
    (void)reason;
    return 1;
}

static void checked_describe(int number, DeviceInfo *info) {
    (void)number;
    info->compute_units = DEFAULT_GANGS;
    info->memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE) / 2;
    snprintf(info->name, sizeof info->name, "checked device (-fsanitize=acc)");
    snprintf(info->vendor, sizeof info->vendor, "accc");
    snprintf(info->driver, sizeof info->driver, "accc " ACCC_VERSION);
}

static void *checked_open(int number) {
    static DeviceInfo info;
    checked_describe(number, &info);
    return &info;
}

static void checked_close(void *device) {
    (void)device;
}

static void checked_copy_to_device(void *device, void *queue, void *to, const void *from, size_t size) {
    (void)device, (void)queue;
    memmove(to, from, size);
}

static void *checked_load(void *device, const AcccImage *image) {
    (void)device, (void)image;
    return NULL;
}

static void checked_unload(void *device, void *program) {
    (void)device, (void)program;
}

static void checked_use_queue(int async) {
    checks_lock();
    order_use_queue(async);
    checks_unlock();
}

static void checked_wait(int waited, int async) {
    checks_lock();
    order_wait(waited, async);
    checks_unlock();
}

static const DeviceWatcher watcher = {
    .use_queue = checked_use_queue,
    .wait = checked_wait,
    .hand_out = checked_hand_out,
    .map = checked_map,
    .unmap = checked_unmap,
    .transfer = checked_transfer,
    .may_attach = checked_may_attach,
    .begin_region = checked_begin_region,
};

const DeviceDriver driver_checked = {
    .is_simulator = true,
    .survives_fork = true,
    .count = checked_count,
    .describe = checked_describe,
    .open = checked_open,
    .close = checked_close,
    .allocate = checked_allocate,
    .release = checked_release,
    .copy_to_device = checked_copy_to_device,
    .copy_to_host = checked_copy_to_host,
    .copy_on_device = checked_copy_on_device,
    .clear = checked_clear,
    .load = checked_load,
    .unload = checked_unload,
    .launch = checked_launch,
    .watcher = &watcher,
};
