/* The routines that act on the present table. Most are a directive with one clause. */
#include "runtime/core/data/data.h"
#include "runtime/core/selection.h"
#include "runtime/core/watcher.h"

static const char data_name[] = "the data";

static void apply_to_bytes(const char *routine, GroupAction *action, int clause, int flags, void *data, size_t size,
                           int async) {
    enter_routine(routine);
    if (!data && size)
        fail("the address is null, but the size is %zu", size);
    if (size > PTRDIFF_MAX)
        fail("a size of %zu bytes is larger than any object", size);
    AcccBound bytes = {.length = (AcccInt)size, .stride = 1};
    AcccItem item = {data_name, clause, flags, data, NULL, 1, 1, &bytes};
    apply_to_items(action, &item, 1, async);
}

static void *enter_bytes(const char *routine, int clause, void *data, size_t size) {
    apply_to_bytes(routine, group_enter, clause, 0, data, size, acc_async_sync);
    return acc_deviceptr(data);
}

void *acc_copyin(void *data, size_t size) {
    return enter_bytes(__func__, ACCC_COPYIN, data, size);
}

void *acc_pcopyin(void *data, size_t size) {
    return enter_bytes(__func__, ACCC_COPYIN, data, size);
}

void *acc_present_or_copyin(void *data, size_t size) {
    return enter_bytes(__func__, ACCC_COPYIN, data, size);
}

void *acc_create(void *data, size_t size) {
    return enter_bytes(__func__, ACCC_CREATE, data, size);
}

void *acc_pcreate(void *data, size_t size) {
    return enter_bytes(__func__, ACCC_CREATE, data, size);
}

void *acc_present_or_create(void *data, size_t size) {
    return enter_bytes(__func__, ACCC_CREATE, data, size);
}

void acc_copyin_async(void *data, size_t size, int async) {
    apply_to_bytes(__func__, group_enter, ACCC_COPYIN, 0, data, size, async);
}

void acc_create_async(void *data, size_t size, int async) {
    apply_to_bytes(__func__, group_enter, ACCC_CREATE, 0, data, size, async);
}

/* Defines NAME and NAME_async. */
#define DATA_ROUTINE(name, action, clause, flags)                                    \
    void name(void *data, size_t size) {                                             \
        apply_to_bytes(__func__, action, clause, flags, data, size, acc_async_sync); \
    }                                                                                \
    void name##_async(void *data, size_t size, int async) {                          \
        apply_to_bytes(__func__, action, clause, flags, data, size, async);          \
    }

DATA_ROUTINE(acc_copyout, group_exit, ACCC_COPYOUT, 0)
DATA_ROUTINE(acc_copyout_finalize, group_exit, ACCC_COPYOUT, ACCC_FINALIZE)
DATA_ROUTINE(acc_delete, group_exit, ACCC_DELETE, 0)
DATA_ROUTINE(acc_delete_finalize, group_exit, ACCC_DELETE, ACCC_FINALIZE)
DATA_ROUTINE(acc_update_device, group_update, ACCC_UPDATE_DEVICE, 0)
DATA_ROUTINE(acc_update_self, group_update, ACCC_UPDATE_SELF, 0)

static void apply_to_pointer(const char *routine, GroupAction *action, int clause, int flags, void **pointer,
                             int async) {
    enter_routine(routine);
    if (!pointer)
        fail("the address of the pointer is null");
    AcccItem item = {.name = "the pointer", .action = clause, .flags = flags, .pointer = pointer};
    apply_to_items(action, &item, 1, async);
}

#define POINTER_ROUTINE(name, action, clause, flags)                                \
    void name(void **pointer) {                                                     \
        apply_to_pointer(__func__, action, clause, flags, pointer, acc_async_sync); \
    }                                                                               \
    void name##_async(void **pointer, int async) {                                  \
        apply_to_pointer(__func__, action, clause, flags, pointer, async);          \
    }

POINTER_ROUTINE(acc_attach, group_enter, ACCC_ATTACH, 0)
POINTER_ROUTINE(acc_detach, group_exit, ACCC_DETACH, 0)
POINTER_ROUTINE(acc_detach_finalize, group_exit, ACCC_DETACH, ACCC_FINALIZE)

/* Locks the current context and returns it, or NULL if its memory is the host's. */
static Context *lock_present_table(const char *routine) {
    enter_routine(routine);
    Context *context = current_context();
    if (context->driver->shares_memory)
        return NULL;
    context_lock(context);
    return context;
}

void acc_map_data(void *data, void *device, size_t size) {
    enter_routine(__func__);
    uintptr_t start = (uintptr_t)data, end = start + size;
    if (!data || !device)
        fail("the %s address is null", data ? "device" : "host");
    if (end <= start)
        fail("cannot map %zu bytes", size);
    Context *context = lock_present_table(__func__);
    if (!context)
        return;
    const Mapping *other = present_overlapping(&context->present, start, end);
    if (other)
        fail_mapping(data_name, "is already present on the device", start, end, other);
    Mapping *mapping = present_add(&context->present, data_name, start, start, end, device);
    mapping->dynamic_count = 1;
    WATCH(context, map, mapping, NULL);
    context->has_foreign_memory |= !pool_find(&context->memory, device);
    context_unlock(context);
}

void acc_unmap_data(void *data) {
    enter_routine(__func__);
    if (!data)
        fail("the address is null");
    Context *context = lock_present_table(__func__);
    if (!context)
        return;
    uintptr_t start = (uintptr_t)data;
    Mapping *mapping = present_overlapping(&context->present, start, start + 1);
    if (!mapping || mapping->block || mapping->host.start != start)
        fail_mapping(data_name, "was not mapped with acc_map_data", start, start, mapping);
    if (mapping->structured_count)
        fail_mapping(data_name, "is still in use in a data region", start, start, mapping);
    WATCH(context, unmap, mapping);
    present_remove(&context->present, mapping);
    context_unlock(context);
}

void *acc_deviceptr(void *data) {
    Context *context = lock_present_table(__func__);
    if (!context)
        return data;
    const Mapping *mapping = present_overlapping(&context->present, (uintptr_t)data, (uintptr_t)data + 1);
    void *device = mapping ? mapping_translate(mapping, (uintptr_t)data) : NULL;
    context_unlock(context);
    return device;
}

void *acc_hostptr(void *device) {
    Context *context = lock_present_table(__func__);
    if (!context)
        return device;
    const Mapping *mapping = present_at_device_address(&context->present, device);
    void *data = mapping ? (void *)(mapping->host.start + ((uintptr_t)device - mapping->device.start)) : NULL;
    context_unlock(context);
    return data;
}

int acc_is_present(void *data, size_t size) {
    Context *context = lock_present_table(__func__);
    if (!context)
        return true;
    bool is_present = present_containing(&context->present, (uintptr_t)data, (uintptr_t)data + (size ? size : 1));
    context_unlock(context);
    return is_present;
}
