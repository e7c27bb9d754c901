/* An open OpenCL device, and the parts of its driver. */
#ifndef ACCC_RUNTIME_DEVICES_OPENCL_OPENCL_DEVICE_H
#define ACCC_RUNTIME_DEVICES_OPENCL_OPENCL_DEVICE_H

#include "runtime/core/device.h"
#include "runtime/core/support/interval_map.h"
#include "runtime/devices/opencl/loader.h"

typedef struct OpenclDevice OpenclDevice;

typedef struct OpenclKernel {
    cl_kernel handle;
    bool follows_pointers;           /* Then it must be told of all allocations, which slows each launch. */
    unsigned long known_allocations; /* The value of `allocation_changes` when it was last told of them. */
    /* Setting an argument takes a good part of the time of a launch, so those that it has are kept. */
    char *parameters;
    unsigned long known_releases;
} OpenclKernel;

typedef struct OpenclPosition {
    cl_mem handle;
    size_t offset;
} OpenclPosition;

/* How device addresses are made and used. The copies only queue their work. */
typedef struct OpenclMemory {
    void *(*allocate)(OpenclDevice *device, size_t size);
    void (*release)(OpenclDevice *device, void *address, size_t size);
    cl_int (*write)(OpenclDevice *device, cl_command_queue queue, void *to, const void *from, size_t size);
    cl_int (*read)(OpenclDevice *device, cl_command_queue queue, void *to, const void *from, size_t size);
    cl_int (*copy)(OpenclDevice *device, cl_command_queue queue, void *to, const void *from, size_t size);
    cl_int (*clear)(OpenclDevice *device, cl_command_queue queue, void *address, size_t size);
    /* A buffer that holds the bytes, for the caller to release. Its handle is NULL if there can be none. */
    OpenclPosition (*open_buffer)(OpenclDevice *device, const void *address, size_t size);
    /* Passes the allocation that holds `anchor`, and returns the address that the kernel's argument stands for. */
    const void *(*pass_allocation)(OpenclDevice *device, cl_kernel kernel, cl_uint index, const void *anchor);
    /* Lets the kernel follow stored pointers. NULL where it cannot. */
    void (*share_allocations)(OpenclDevice *device, OpenclKernel *kernel);
} OpenclMemory;

struct OpenclDevice {
    cl_device_id id;
    cl_context context;
    const OpenclMemory *memory;
    size_t memory_left;     /* Drivers allocate lazily, and would report a lack only at some later launch. */
    unsigned long releases; /* After one, the same address may be another allocation. */

    /* On a GPU with shared virtual memory, what a pointer to no allocation is counted from. NVIDIA's driver refuses a
     * launch with a null in its place. A CPU's compiler may take base + offset for null only if the base is. */
    void *placeholder;

    /* Of opencl_svm_memory. */
    void **allocations;
    size_t allocation_count;
    unsigned long allocation_changes;

    IntervalMap buffers; /* Of opencl_buffer_memory. */

    IntervalMap pinned;
    cl_command_queue mapping_queue;
};

extern const OpenclMemory opencl_svm_memory, opencl_buffer_memory;
extern const DeviceQueues opencl_queues;

void *opencl_allocate_pinned(void *opened, size_t size);
void opencl_release_pinned(void *opened, void *address, size_t size);

void *opencl_load(void *opened, const AcccImage *image);
void opencl_unload(void *device, void *loaded);
void opencl_launch(void *opened, void *queue, const DeviceLaunch *launch);

#endif
