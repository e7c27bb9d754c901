/* Plain buffers, for a device without shared virtual memory. Each stands behind a range of the host's address space
 * that is reserved and cannot be touched, so the rest of the runtime and the program still see addresses. */
#include "runtime/core/support/failure.h"
#include "runtime/devices/opencl/opencl_device.h"

#include <stdlib.h>
#include <sys/mman.h>

typedef struct Buffer {
    Interval addresses;
    cl_mem handle;
} Buffer;

static void *buffer_allocate(OpenclDevice *device, size_t size) {
    void *address = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (address == MAP_FAILED)
        return NULL;
    cl_mem handle = cl.CreateBuffer(device->context, CL_MEM_READ_WRITE, size, NULL, NULL);
    if (!handle) {
        munmap(address, size);
        return NULL;
    }
    Buffer *buffer = allocate_zeroed(1, sizeof *buffer);
    buffer->handle = handle;
    interval_insert(&device->buffers, &buffer->addresses, (uintptr_t)address, (uintptr_t)address + size);
    return address;
}

static Buffer *buffer_at(const OpenclDevice *device, const void *address) {
    Interval *found = interval_containing(&device->buffers, (uintptr_t)address);
    if (!found)
        fail("%p is not an address on the device", address);
    return CONTAINER_OF(found, Buffer, addresses);
}

static OpenclPosition position_of(const OpenclDevice *device, const void *address) {
    const Buffer *buffer = buffer_at(device, address);
    return (OpenclPosition){buffer->handle, (uintptr_t)address - buffer->addresses.start};
}

static void buffer_release(OpenclDevice *device, void *address, size_t size) {
    Buffer *buffer = buffer_at(device, address);
    interval_remove(&device->buffers, &buffer->addresses);
    opencl_check(cl.ReleaseMemObject(buffer->handle), "free memory");
    munmap(address, size);
    free(buffer);
}

static cl_int buffer_write(OpenclDevice *device, cl_command_queue queue, void *to, const void *from, size_t size) {
    OpenclPosition target = position_of(device, to);
    return cl.EnqueueWriteBuffer(queue, target.handle, CL_FALSE, target.offset, size, from, 0, NULL, NULL);
}

static cl_int buffer_read(OpenclDevice *device, cl_command_queue queue, void *to, const void *from, size_t size) {
    OpenclPosition source = position_of(device, from);
    return cl.EnqueueReadBuffer(queue, source.handle, CL_FALSE, source.offset, size, to, 0, NULL, NULL);
}

static cl_int buffer_copy(OpenclDevice *device, cl_command_queue queue, void *to, const void *from, size_t size) {
    OpenclPosition target = position_of(device, to), source = position_of(device, from);
    return cl.EnqueueCopyBuffer(queue, source.handle, target.handle, source.offset, target.offset, size, 0, NULL, NULL);
}

static cl_int buffer_clear(OpenclDevice *device, cl_command_queue queue, void *address, size_t size) {
    static const cl_uchar zero = 0;
    OpenclPosition target = position_of(device, address);
    return cl.EnqueueFillBuffer(queue, target.handle, &zero, sizeof zero, target.offset, size, 0, NULL, NULL);
}

static OpenclPosition buffer_open(OpenclDevice *device, const void *address, size_t size) {
    (void)size;
    OpenclPosition position = position_of(device, address);
    opencl_check(cl.RetainMemObject(position.handle), "copy on the device");
    return position;
}

static const void *buffer_pass_allocation(OpenclDevice *device, cl_kernel kernel, cl_uint index, const void *anchor) {
    const Buffer *buffer = buffer_at(device, anchor);
    opencl_check(cl.SetKernelArg(kernel, index, sizeof(cl_mem), &buffer->handle), "pass a buffer to the kernel");
    return (const void *)buffer->addresses.start;
}

const OpenclMemory opencl_buffer_memory = {
    .allocate = buffer_allocate,
    .release = buffer_release,
    .write = buffer_write,
    .read = buffer_read,
    .copy = buffer_copy,
    .clear = buffer_clear,
    .open_buffer = buffer_open,
    .pass_allocation = buffer_pass_allocation,
};
