#include "runtime/core/data/attach.h"

#include "runtime/core/data/addresses.h"
#include "runtime/core/queues/transfer.h"
#include "runtime/core/watcher.h"

void pointer_batch_begin(PointerBatch *batch, Operation *operation) {
    batch->operation = operation;
    batch->count = 0;
}

void pointer_batch_flush(PointerBatch *batch) {
    if (batch->count)
        upload(batch->operation, batch->device, batch->values, batch->count * sizeof(void *));
    batch->count = 0;
}

static void write_pointer(PointerBatch *batch, char *device, void *value) {
    if (batch->count == POINTER_BATCH_SIZE || (batch->count && device != batch->device + batch->count * sizeof value))
        pointer_batch_flush(batch);
    if (batch->count == 0)
        batch->device = device;
    batch->values[batch->count++] = value;
}

void require_stored_pointers(const Context *context, const char *name) {
    if (context->info.attach_obstacle)
        fail("cannot attach '%s' on %s: %s", name, context->info.name, context->info.attach_obstacle);
}

static Attachment *attachment_of(const PresentTable *table, uintptr_t pointer) {
    return present_attachment_in(table, pointer, pointer + sizeof(void *));
}

bool attach_pointer(PointerBatch *batch, const char *name, uintptr_t pointer, void *device_value) {
    PresentTable *table = &batch->operation->context->present;
    const Mapping *holder = present_containing(table, pointer, pointer + sizeof(void *));
    if (!holder)
        return false;
    if (device_value)
        require_stored_pointers(batch->operation->context, name);
    Attachment *attachment = attachment_of(table, pointer);
    if (attachment && attachment->device_value == device_value) {
        attachment->count++;
        return true;
    }
    if (!attachment)
        attachment = present_add_attachment(table, pointer);
    attachment->device_value = device_value;
    attachment->count = 1;
    write_pointer(batch, mapping_translate(holder, pointer), device_value);
    return true;
}

static void restore_host_value(PointerBatch *batch, const Mapping *holder, Attachment *attachment) {
    uintptr_t pointer = attachment->pointer.start;
    present_remove_attachment(&batch->operation->context->present, attachment);
    write_pointer(batch, mapping_translate(holder, pointer), (void *)read_pointer(pointer));
}

void attach_implicitly(PointerBatch *batch, const char *name, uintptr_t pointer) {
    Context *context = batch->operation->context;
    const PresentTable *table = &context->present;
    const Mapping *holder = present_containing(table, pointer, pointer + sizeof(void *));
    Attachment *attachment = attachment_of(table, pointer);
    const DeviceWatcher *watcher = context->driver->watcher;
    if (!holder || (attachment && attachment->count > 0) || (watcher && !watcher->may_attach(holder, name)))
        return;
    uintptr_t value = read_pointer(pointer);
    const Mapping *target = present_for_pointer(table, value);
    if (!target && value && !context->has_foreign_memory && !pool_find(&context->memory, (void *)value))
        context->has_foreign_memory = is_device_address(context, (void *)value);
    if (target && attach_pointer(batch, name, pointer, mapping_translate(target, value)))
        attachment_of(table, pointer)->count = 0;
    else if (attachment)
        restore_host_value(batch, holder, attachment);
}

void detach_pointer(PointerBatch *batch, uintptr_t pointer, bool is_immediate) {
    PresentTable *table = &batch->operation->context->present;
    Attachment *attachment = attachment_of(table, pointer);
    if (!attachment || attachment->count == 0 || (!is_immediate && --attachment->count > 0))
        return;
    /* In a copy that is about to go, nothing needs restoring: the attachment keeps the pointer out of the copy back. */
    const Mapping *holder = present_overlapping(table, pointer, pointer + 1);
    if (!holder->is_ending)
        restore_host_value(batch, holder, attachment);
}
