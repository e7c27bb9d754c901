/* Host memory that copies are fastest from: buffers that the driver allocates on the host, kept mapped. */
#include "runtime/core/support/failure.h"
#include "runtime/devices/opencl/opencl_device.h"

#include <stdlib.h>

typedef struct Pinned {
    Interval addresses;
    cl_mem handle;
} Pinned;

static cl_command_queue mapping_queue(OpenclDevice *device) {
    if (!device->mapping_queue)
        device->mapping_queue = opencl_queues.create(device, false);
    return device->mapping_queue;
}

void *opencl_allocate_pinned(void *opened, size_t size) {
    OpenclDevice *device = opened;
    cl_mem handle = cl.CreateBuffer(device->context, CL_MEM_ALLOC_HOST_PTR, size, NULL, NULL);
    if (!handle)
        return NULL;
    void *address = cl.EnqueueMapBuffer(mapping_queue(device), handle, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size, 0,
                                        NULL, NULL, NULL);
    if (!address) {
        cl.ReleaseMemObject(handle);
        return NULL;
    }
    Pinned *pinned = allocate_zeroed(1, sizeof *pinned);
    pinned->handle = handle;
    interval_insert(&device->pinned, &pinned->addresses, (uintptr_t)address, (uintptr_t)address + size);
    return address;
}

void opencl_release_pinned(void *opened, void *address, size_t size) {
    (void)size;
    OpenclDevice *device = opened;
    Pinned *pinned = CONTAINER_OF(interval_starting_at(&device->pinned, (uintptr_t)address), Pinned, addresses);
    interval_remove(&device->pinned, &pinned->addresses);
    opencl_check(cl.EnqueueUnmapMemObject(mapping_queue(device), pinned->handle, address, 0, NULL, NULL),
                 "free memory");
    opencl_queues.finish(device, mapping_queue(device));
    opencl_check(cl.ReleaseMemObject(pinned->handle), "free memory");
    free(pinned);
}
