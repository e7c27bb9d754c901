/* Page-locked host memory. */
#include "runtime/core/support/host_memory.h"
#include "runtime/devices/cuda/cuda_device.h"

#include <stdlib.h>
#include <sys/mman.h>

/* The driver clears new memory with one thread, and locks it in small pages. Locking huge pages of our own takes a
 * fifth of that time, which matters for the buffers of a program's first large copy. */
static bool is_registered(size_t size) {
    return size >= 2 * (size_t)HUGE_PAGE && size % HUGE_PAGE == 0;
}

static void *register_new_memory(size_t size) {
    char *mapped = mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        return NULL;
    size_t skipped = -(size_t)mapped % HUGE_PAGE;
    char *address = mapped + skipped;
    if (skipped)
        munmap(mapped, skipped);
    munmap(address + size, HUGE_PAGE - skipped);
    madvise(address, size, MADV_DONTFORK); /* After a fork, a write would move the page away from the GPU. */
    host_memory_populate(address, size);
    /* Where the driver cannot lock it, copies from it still work, at the speed of ordinary memory. */
    cuda.register_host(address, size, CUDA_HOST_MEMORY_PORTABLE);
    return address;
}

/* With the unified addressing of every 64-bit platform, kernels see what the driver allocates at the host's address. */
void *cuda_allocate_pinned(void *device, size_t size) {
    (void)device;
    if (is_registered(size))
        return register_new_memory(size);
    void *address;
    CudaResult result = cuda.allocate_host(&address, size, CUDA_HOST_MEMORY_PORTABLE | CUDA_HOST_MEMORY_MAPPED);
    return cuda_is_granted(result) ? address : NULL;
}

void cuda_release_pinned(void *device, void *address, size_t size) {
    (void)device;
    if (is_registered(size)) {
        cuda.unregister_host(address);
        munmap(address, size);
    } else {
        cuda_check(cuda.release_host(address), "free memory");
    }
}
