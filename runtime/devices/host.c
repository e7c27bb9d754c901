/* The host's own cores as a device. It shares the program's memory. */
#include "runtime/core/support/settings.h"
#include "runtime/core/support/thread_pool.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int widest_vector_size(void) {
#ifdef __x86_64__
    __builtin_cpu_init(); /* A constructor of the program may run a region before ours has. */
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2"))
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                       __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw")
                   ? 64
                   : 32;
#endif
    return 16;
}

int accc_vector_size(void) {
    static atomic_int size;
    if (!size) {
        int widest = widest_vector_size(), allowed = setting_number("ACCC_VECTOR_BITS", 128, INT_MAX) / CHAR_BIT;
        size = allowed < widest ? allowed : widest;
    }
    return size;
}

static int host_count(const char **reason) {
    (void)reason;
    return 1;
}

static void host_describe(int number, DeviceInfo *info) {
    (void)number;
    info->compute_units = thread_pool_size();
    info->threads_per_unit = 1;
    info->memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    snprintf(info->name, sizeof info->name, "host (%lld thread%s)", info->compute_units,
             info->compute_units > 1 ? "s" : "");
    snprintf(info->vendor, sizeof info->vendor, "accc");
    snprintf(info->driver, sizeof info->driver, "accc " ACCC_VERSION);
}

static void *host_open(int number) {
    (void)number;
    return NULL;
}

static void *host_allocate(void *device, size_t size) {
    (void)device;
    void *address;
    return posix_memalign(&address, DEVICE_ALIGNMENT, size) == 0 ? address : NULL;
}

static void host_release(void *device, void *address, size_t size) {
    (void)device, (void)size;
    free(address);
}

static void host_launch(void *device, void *queue, const DeviceLaunch *launch) {
    (void)device, (void)queue;
    thread_pool_run(launch->kernel->host_entry, launch->parameters, launch->gangs);
}

const DeviceDriver driver_host = {
    .shares_memory = true,
    .survives_fork = true,
    .count = host_count,
    .describe = host_describe,
    .open = host_open,
    .allocate = host_allocate,
    .release = host_release,
    .launch = host_launch,
};
