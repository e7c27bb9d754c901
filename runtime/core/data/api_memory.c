/* The routines that allocate and copy device memory outside the present table. */
#include "runtime/core/profile/stopwatch.h"
#include "runtime/core/queues/transfer.h"
#include "runtime/core/selection.h"
#include "runtime/core/watcher.h"

#include <stdlib.h>
#include <string.h>

static const char data_name[] = "the data";

void *acc_malloc(size_t size) {
    enter_routine(__func__);
    if (size == 0)
        return NULL;
    Context *context = current_context();
    context_lock(context);
    Block *block = context_try_allocate(context, size);
    if (block) {
        block->is_from_malloc = true;
        WATCH(context, hand_out, block->address);
    }
    void *address = block ? block->address : NULL;
    context_unlock(context);
    return address;
}

void acc_free(void *address) {
    enter_routine(__func__);
    if (!address)
        return;
    Operation operation = operation_begin(current_context(), acc_async_sync);
    Block *block = pool_find(&operation.context->memory, address);
    if (!block || block->address != address || !block->is_from_malloc)
        fail("%p did not come from acc_malloc on this device, or was freed before", address);
    operation_release(&operation, block);
    operation_end(&operation);
}

/* Returns whether anything is left to do, which on the host there never is. */
static bool begin_copy(const Context *context, void *to, void *from, size_t size, int async) {
    resolve_async(async);
    if (size == 0)
        return false;
    if (!to || !from)
        fail("the %s address is null", to ? "source" : "destination");
    if (context->driver->shares_memory)
        memmove(to, from, size);
    return !context->driver->shares_memory;
}

static void require_device_range(const Context *context, void *address, size_t size) {
    const Block *block = pool_find(&context->memory, address);
    const DeviceDriver *driver = context->driver;
    if (block && size > block->size - ((char *)address - block->address))
        fail("%zu bytes at %p reach beyond the end of their allocation on the device", size, address);
    if (!block && !(driver->can_address && driver->can_address(context->device, address)))
        fail("%p is not an address on %s device %d", address, context->target->name, context->number);
}

static void copy_across(const char *routine, Direction direction, void *to, void *from, size_t size, int async) {
    enter_routine(routine);
    Context *context = current_context();
    if (!begin_copy(context, to, from, size, async))
        return;
    void *host = direction == TO_HOST ? to : from, *device = direction == TO_HOST ? from : to;
    Operation operation = operation_begin(context, async);
    require_device_range(context, device, size);
    transfer_bytes(&operation, direction, data_name, host, device, size);
    operation_end(&operation);
}

void acc_memcpy_to_device(void *to, void *from, size_t size) {
    copy_across(__func__, TO_DEVICE, to, from, size, acc_async_sync);
}

void acc_memcpy_to_device_async(void *to, void *from, size_t size, int async) {
    copy_across(__func__, TO_DEVICE, to, from, size, async);
}

void acc_memcpy_from_device(void *to, void *from, size_t size) {
    copy_across(__func__, TO_HOST, to, from, size, acc_async_sync);
}

void acc_memcpy_from_device_async(void *to, void *from, size_t size, int async) {
    copy_across(__func__, TO_HOST, to, from, size, async);
}

static void copy_within(Context *context, void *to, void *from, size_t size, int async) {
    if (to == from)
        return;
    Operation operation = operation_begin(context, async);
    require_device_range(context, to, size);
    require_device_range(context, from, size);
    Stopwatch watch = stopwatch_start_upkeep(&operation, "copy on the device");
    context->driver->copy_on_device(context->device, operation_submit(&operation), to, from, size);
    stopwatch_stop(&operation, watch);
    operation_end(&operation);
}

static void copy_on_current_device(const char *routine, void *to, void *from, size_t size, int async) {
    enter_routine(routine);
    if (begin_copy(current_context(), to, from, size, async))
        copy_within(current_context(), to, from, size, async);
}

void acc_memcpy_device(void *to, void *from, size_t size) {
    copy_on_current_device(__func__, to, from, size, acc_async_sync);
}

void acc_memcpy_device_async(void *to, void *from, size_t size, int async) {
    copy_on_current_device(__func__, to, from, size, async);
}

static void *device_copy_of(Context *context, const char *name, void *host, size_t size) {
    uintptr_t start = (uintptr_t)host;
    context_lock(context);
    const Mapping *mapping = present_whole(&context->present, name, start, start + size);
    if (!mapping)
        fail_absent(name, start, start + size);
    void *device = mapping_translate(mapping, start);
    context_unlock(context);
    return device;
}

/* Through host memory, and so finished on return, even when it is asynchronous. */
static void copy_between(Context *destination, void *to, Context *source, void *from, size_t size, int async) {
    void *bytes = reallocate(NULL, size, 1);
    Operation operation = operation_begin(source, async);
    transfer_bytes(&operation, TO_HOST, data_name, bytes, from, size);
    queue_finish(source, operation.queue);
    operation_end(&operation);
    operation = operation_begin(destination, acc_async_sync);
    transfer_bytes(&operation, TO_DEVICE, data_name, bytes, to, size);
    operation_end(&operation);
    free(bytes);
}

static void copy_present_data(const char *routine, void *to, void *from, size_t size, int to_number, int from_number,
                              int async) {
    enter_routine(routine);
    Context *destination = numbered_context(current_target(), to_number);
    Context *source = numbered_context(current_target(), from_number);
    if (!begin_copy(source, to, from, size, async))
        return;
    to = device_copy_of(destination, "the destination", to, size);
    from = device_copy_of(source, "the source", from, size);
    if (destination == source)
        copy_within(source, to, from, size, async);
    else
        copy_between(destination, to, source, from, size, async);
}

void acc_memcpy_d2d(void *to, void *from, size_t size, int to_number, int from_number) {
    copy_present_data(__func__, to, from, size, to_number, from_number, acc_async_sync);
}

void acc_memcpy_d2d_async(void *to, void *from, size_t size, int to_number, int from_number, int async) {
    copy_present_data(__func__, to, from, size, to_number, from_number, async);
}
