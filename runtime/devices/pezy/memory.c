/* The core speaks of addresses, and PZCL of buffers and offsets. Buffers never move, so a kernel is asked once for the
 * address of each. */
#include "runtime/core/pool.h"
#include "runtime/core/support/failure.h"
#include "runtime/devices/pezy/pezy.h"

#include <stdlib.h>

/* address.pzc, as accc-pzcl built it. */
__attribute__((visibility("hidden"))) extern const char pezy_address_binary[], pezy_address_binary_end[];
__asm__(".pushsection .rodata\n"
        "pezy_address_binary:\n"
        ".incbin \"" PEZY_ADDRESS_BINARY "\"\n"
        "pezy_address_binary_end:\n"
        ".popsection\n");

typedef struct Buffer {
    Interval addresses;
    pzcl_mem handle;
} Buffer;

typedef struct Position {
    pzcl_mem handle;
    size_t offset;
} Position;

static Buffer *find_buffer(const PezyDevice *device, const void *address) {
    Interval *found = interval_containing(&device->memory.buffers, (uintptr_t)address);
    return found ? CONTAINER_OF(found, Buffer, addresses) : NULL;
}

static Position locate(PezyDevice *device, const void *address, size_t size) {
    const Buffer *buffer = find_buffer(device, address);
    if (!buffer || size > buffer->addresses.end - (uintptr_t)address)
        fail("the %zu bytes at %p are not within one allocation of device memory", size, address);
    return (Position){.handle = buffer->handle, .offset = (uintptr_t)address - buffer->addresses.start};
}

void pezy_memory_open(PezyDevice *device) {
    PezyMemory *memory = &device->memory;
    pzcl_int status = PZCL_SUCCESS;
    size_t binary_size = (uintptr_t)pezy_address_binary_end - (uintptr_t)pezy_address_binary;
    memory->program = pezy_create_program(device, pezy_address_binary, binary_size);
    memory->address_kernel = pezy_create_kernel(device, memory->program, "address_of");
    memory->address_result = pzcl.CreateBuffer(device->context, PZCL_MEM_READ_WRITE, sizeof(void *), NULL, &status);
    pezy_check(device, status, "allocate memory");
    pezy_set_argument(device, memory->address_kernel, 1, sizeof(pzcl_mem), &memory->address_result);
}

void pezy_memory_close(PezyDevice *device) {
    pzcl.ReleaseMemObject(device->memory.address_result);
    pzcl.ReleaseKernel(device->memory.address_kernel);
    pzcl.ReleaseProgram(device->memory.program);
}

static void read_buffer(const PezyDevice *device, Position from, void *to, size_t size) {
    pezy_check(device,
               pzcl.EnqueueReadBuffer(device->queue, from.handle, PZCL_TRUE, from.offset, size, to, 0, NULL, NULL),
               "copy to the host");
}

static void *ask_for_address(PezyDevice *device, pzcl_mem handle) {
    void *address = NULL;
    pezy_set_argument(device, device->memory.address_kernel, 0, sizeof handle, &handle);
    pezy_run_kernel(device, device->memory.address_kernel, CITY_PES);
    read_buffer(device, (Position){.handle = device->memory.address_result}, &address, sizeof address);
    return address;
}

void *pezy_allocate(void *device, size_t size) {
    PezyDevice *pezy = device;
    size += POOL_WIDEST_LINE;
    pzcl_int status = PZCL_SUCCESS;
    pzcl_mem handle = pzcl.CreateBuffer(pezy->context, PZCL_MEM_READ_WRITE, size, NULL, &status);
    if (status == PZCL_MEM_OBJECT_ALLOCATION_FAILURE || status == PZCL_INVALID_BUFFER_SIZE)
        return NULL;
    pezy_check(pezy, status, "allocate memory");
    char *address = ask_for_address(pezy, handle);
    Buffer *buffer = allocate_zeroed(1, sizeof *buffer);
    buffer->handle = handle;
    interval_insert(&pezy->memory.buffers, &buffer->addresses, (uintptr_t)address, (uintptr_t)address + size);
    return address + -(uintptr_t)address % POOL_WIDEST_LINE;
}

void pezy_release(void *device, void *address, size_t size) {
    (void)size;
    PezyDevice *pezy = device;
    Buffer *buffer = find_buffer(pezy, address);
    interval_remove(&pezy->memory.buffers, &buffer->addresses);
    pezy_check(pezy, pzcl.ReleaseMemObject(buffer->handle), "free memory");
    free(buffer);
}

/* Only the simulator has the extension. */
void pezy_mark_block(void *device, void *address, size_t size, bool is_in_use) {
    pfnAcccMarkPart mark = (pfnAcccMarkPart)pzcl.GetExtensionFunctionAddress("accc_mark_part");
    Position part = locate(device, address, size);
    if (mark)
        pezy_check(device, mark(part.handle, part.offset, size, is_in_use), "allocate memory");
}

void pezy_copy_to_device(void *device, void *queue, void *to, const void *from, size_t size) {
    (void)queue;
    PezyDevice *pezy = device;
    Position target = locate(pezy, to, size);
    pezy_check(pezy,
               pzcl.EnqueueWriteBuffer(pezy->queue, target.handle, PZCL_TRUE, target.offset, size, from, 0, NULL, NULL),
               "copy to the device");
}

void pezy_copy_to_host(void *device, void *queue, void *to, const void *from, size_t size) {
    (void)queue;
    read_buffer(device, locate(device, from, size), to, size);
}

/* Whatever could see the result of the next two comes later in the device's one queue, so they need not wait. */

void pezy_copy_on_device(void *device, void *queue, void *to, const void *from, size_t size) {
    (void)queue;
    PezyDevice *pezy = device;
    Position source = locate(pezy, from, size), target = locate(pezy, to, size);
    pezy_check(pezy,
               pzcl.EnqueueCopyBuffer(pezy->queue, source.handle, target.handle, source.offset, target.offset, size, 0,
                                      NULL, NULL),
               "copy on the device");
}

void pezy_clear(void *device, void *queue, void *address, size_t size) {
    (void)queue;
    static const char zero = 0;
    PezyDevice *pezy = device;
    Position target = locate(pezy, address, size);
    pezy_check(
        pezy,
        pzcl.EnqueueFillBuffer(pezy->queue, target.handle, &zero, sizeof zero, target.offset, size, 0, NULL, NULL),
        "clear memory");
}
