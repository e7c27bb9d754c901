/* Coarse-grained shared virtual memory, whose addresses are the same in kernels and on the host. */
#include "runtime/core/support/failure.h"
#include "runtime/devices/opencl/opencl_device.h"

static void *svm_allocate(OpenclDevice *device, size_t size) {
    void *address = cl.SVMAlloc(device->context, CL_MEM_READ_WRITE, size, 0);
    if (!address)
        return NULL;
    device->allocations = reallocate(device->allocations, device->allocation_count + 1, sizeof(void *));
    device->allocations[device->allocation_count++] = address;
    device->allocation_changes++;
    return address;
}

static void svm_release(OpenclDevice *device, void *address, size_t size) {
    (void)size;
    size_t index = device->allocation_count - 1;
    while (device->allocations[index] != address)
        index--;
    device->allocations[index] = device->allocations[--device->allocation_count];
    device->allocation_changes++;
    cl.SVMFree(device->context, address);
}

static cl_int svm_copy(OpenclDevice *device, cl_command_queue queue, void *to, const void *from, size_t size) {
    (void)device;
    return cl.EnqueueSVMMemcpy(queue, CL_FALSE, to, from, size, 0, NULL, NULL);
}

static cl_int svm_clear(OpenclDevice *device, cl_command_queue queue, void *address, size_t size) {
    (void)device;
    static const cl_uchar zero = 0;
    return cl.EnqueueSVMMemFill(queue, address, &zero, sizeof zero, size, 0, NULL, NULL);
}

static char *allocation_of(const OpenclDevice *device, const void *address) {
    uintptr_t start = 0;
    for (size_t i = 0; i < device->allocation_count; i++) {
        uintptr_t candidate = (uintptr_t)device->allocations[i];
        if (candidate <= (uintptr_t)address && candidate > start)
            start = candidate;
    }
    return (char *)start;
}

/* A buffer that is made from the start of an allocation has that for its storage. */
static OpenclPosition svm_open_buffer(OpenclDevice *device, const void *address, size_t size) {
    char *start = allocation_of(device, address);
    size_t offset = (const char *)address - start;
    cl_mem handle = cl.CreateBuffer(device->context, CL_MEM_USE_HOST_PTR, offset + size, start, NULL);
    cl_bool is_shared = CL_FALSE;
    if (handle)
        cl.GetMemObjectInfo(handle, CL_MEM_USES_SVM_POINTER, sizeof is_shared, &is_shared, NULL);
    if (handle && !is_shared)
        cl.ReleaseMemObject(handle);
    return (OpenclPosition){is_shared ? handle : NULL, offset};
}

static const void *svm_pass_allocation(OpenclDevice *device, cl_kernel kernel, cl_uint index, const void *anchor) {
    (void)device;
    opencl_check(cl.SetKernelArgSVMPointer(kernel, index, anchor), "pass a pointer to the kernel");
    return anchor;
}

/* Any allocation may be reached through a stored pointer. The pool keeps them few, and their list seldom changes. */
static void svm_share_allocations(OpenclDevice *device, OpenclKernel *kernel) {
    if (kernel->known_allocations == device->allocation_changes || device->allocation_count == 0)
        return;
    opencl_check(cl.SetKernelExecInfo(kernel->handle, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                      device->allocation_count * sizeof(void *), device->allocations),
                 "give the kernel access to device memory");
    kernel->known_allocations = device->allocation_changes;
}

const OpenclMemory opencl_svm_memory = {
    .allocate = svm_allocate,
    .release = svm_release,
    .write = svm_copy,
    .read = svm_copy,
    .copy = svm_copy,
    .clear = svm_clear,
    .open_buffer = svm_open_buffer,
    .pass_allocation = svm_pass_allocation,
    .share_allocations = svm_share_allocations,
};
