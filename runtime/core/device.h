/* The one table of device operations. A kind of device is one DeviceDriver and one row in targets.c.
 *
 * A driver moves bytes and starts kernels. The present table, memory pools, staging, messages and the profile belong to
 * the core. The core makes one call at a time on a device (`finish` apart), from any thread; calls on different devices
 * may overlap. An operation that goes wrong calls fail(), which names the directive and does not return. */
#ifndef ACCC_RUNTIME_CORE_DEVICE_H
#define ACCC_RUNTIME_CORE_DEVICE_H

#include "runtime/include/accc_kernel_abi.h"

#include <stdbool.h>
#include <stddef.h>

enum { DEVICE_TEXT_SIZE = 128, DEVICE_ALIGNMENT = 128, DEVICE_LONGEST_SEQUENCE = 32 };
enum { GPU_THREADS_PER_UNIT = 128 }; /* A warp for each scheduler. */

typedef struct DeviceInfo {
    char name[DEVICE_TEXT_SIZE], vendor[DEVICE_TEXT_SIZE], driver[DEVICE_TEXT_SIZE];
    bool is_gpu;   /* Real hardware only. It also picks the "gpu" schedule, where a target has two. */
    bool is_timed; /* A simulator that reports what each operation took, to profile_add_cost. */
    size_t memory;
    AcccInt compute_units;
    int threads_per_unit; /* The fewest that keep one busy; 0 if a launch's shape does not tell how busy it is. */
    const char *attach_obstacle; /* Why kernels cannot follow a pointer that is stored in device memory, or NULL. */
} DeviceInfo;

typedef struct DeviceLaunch {
    void *program; /* From `load`. */
    int kernel_index;
    const AcccKernel *kernel;
    AcccInt gangs; /* At least 1. */
    int workers, vector_length;
    void *const *parameters; /* As for accc_launch. They are gone when `launch` returns. */
} DeviceLaunch;

/* The bytes that one of a launch's `parameters` points to. */
static inline size_t parameter_size(const AcccKernel *kernel, int index) {
    int size = kernel->parameter_sizes[index];
    return size == ACCC_POINTER_PARAMETER ? sizeof(AcccPointer) : (size_t)size;
}

/* The arguments of accc_wish. */
typedef struct DeviceWish {
    const char *name;
    const AcccInt *extents;
    int generation, word_count;
    const AcccInt *words;
} DeviceWish;

/* Where the rows of a DeviceBrick lie. `plane_pitch` is a multiple of `row_pitch`, and nothing overlaps. */
typedef struct DeviceRows {
    char *start;
    size_t row_pitch, plane_pitch;
} DeviceRows;

/* A copy of `planes` times `rows` rows of `width` bytes. */
typedef struct DeviceBrick {
    DeviceRows to, from;
    size_t width, rows, planes;
} DeviceBrick;

/* In-order queues. A fence marks a point in one, and is passed when everything queued before it has finished. */
typedef struct DeviceQueues {
    void *(*create)(void *device, bool is_timed); /* Only then need it take timed fences. */
    void (*destroy)(void *device, void *queue);
    void (*finish)(void *device, void *queue);
    void *(*record_fence)(void *device, void *queue, bool is_timed);
    bool (*fence_is_passed)(void *device, void *fence);
    void (*queue_behind_fence)(void *device, void *queue, void *fence);
    double (*seconds_between)(void *device, void *first_fence, void *second_fence); /* May be negative. */
    void (*release_fence)(void *device, void *fence);
    bool (*is_idle)(void *device, void *queue); /* Only if the program can reach queues, or kernels pinned memory. */
} DeviceQueues;

typedef struct DeviceWatcher DeviceWatcher;

/* `device` is what `open` returned. */
typedef struct DeviceDriver {
    bool is_simulator; /* It must see every allocation as it is, so the core pools no memory without `mark_block`. */
    /* Then there are no copies and no programs, and `launch` gets no device and is called with nothing locked. */
    bool shares_memory;
    bool survives_fork;

    /* Loads what the driver needs. Called once, before all else. With no device it says why in `reason`. */
    int (*count)(const char **reason);
    void (*describe)(int number, DeviceInfo *info); /* `info` starts zeroed. The device need not be open. */
    void *(*open)(int number);
    void (*close)(void *device); /* The core has released all memory, programs and queues. It may open it again. */

    /* Returns an address that is a multiple of DEVICE_ALIGNMENT, or NULL when memory is exhausted. `size` is not 0. */
    void *(*allocate)(void *device, size_t size);
    void (*release)(void *device, void *address, size_t size);

    /* With queues, these only queue the work, and the core keeps the host's bytes in place until it has finished. */
    void (*copy_to_device)(void *device, void *queue, void *to, const void *from, size_t size);
    void (*copy_to_host)(void *device, void *queue, void *to, const void *from, size_t size);
    void (*copy_on_device)(void *device, void *queue, void *to, const void *from, size_t size);
    void (*clear)(void *device, void *queue, void *address, size_t size);

    void *(*load)(void *device, const AcccImage *image); /* Called at the image's first launch on the device. */
    void (*unload)(void *device, void *program);
    void (*launch)(void *device, void *queue, const DeviceLaunch *launch);

    /* The rest is optional. */

    const DeviceQueues *queues; /* Without them, `queue` is NULL and every operation has finished when it returns. */
    bool (*may_have_gpu)(void); /* False spares loading the driver to choose a default device. */
    void (*make_current)(void *device);  /* Called on each thread before it makes other calls on an open device. */
    size_t (*free_memory)(void *device); /* Default: `memory`, less what is allocated. */
    /* Queues all the launches, in order, if it can do that faster than `launch`. Otherwise it returns false. */
    bool (*replay)(void *device, void *queue, const DeviceLaunch *launches, int count);
    /* Queues a copy on the device, if it can do that faster than row by row. Otherwise it returns false. */
    bool (*copy_brick)(void *device, void *queue, const DeviceBrick *brick);
    /* How many gangs of the launch's shape one compute unit holds at once. It reads neither gangs nor parameters. */
    int (*gangs_per_unit)(void *device, const DeviceLaunch *launch);
    /* Whether kernels can use an address that did not come from `allocate`. */
    bool (*can_address)(void *device, const void *address);
    /* For the array at this device address. */
    void (*take_wish)(void *device, void *address, const DeviceWish *wish);
    /* Tells a simulator that a block of pooled memory comes into use with so many bytes, or goes out of use. */
    void (*mark_block)(void *device, void *address, size_t size, bool is_in_use);
    /* Whether the program calls the driver's library itself. Asked at the start, so that the profile can show that. */
    bool (*is_used_directly)(void);
    /* Called at exit, with nothing locked and before any wait. If the driver itself is exiting, it must not return. */
    void (*check_exit)(void);
    /* Host memory that copies are fastest from. */
    void *(*allocate_pinned)(void *device, size_t size);
    void (*release_pinned)(void *device, void *address, size_t size);
    bool kernels_reach_pinned;    /* Its small blocks, at the same address. */
    const DeviceWatcher *watcher; /* See watcher.h. */
} DeviceDriver;

extern const DeviceDriver driver_host, driver_cuda, driver_opencl, driver_simt, driver_pezy, driver_mncore,
    driver_checked;

/* The first of the image's blobs in this format, or NULL. */
const AcccBlob *image_find_blob(const AcccImage *image, const char *format);

#endif
