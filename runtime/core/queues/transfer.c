#include "runtime/core/queues/transfer.h"

#include "runtime/core/profile/profile.h"
#include "runtime/core/profile/stopwatch.h"
#include "runtime/core/queues/bulk_copy.h"
#include "runtime/core/watcher.h"

#include <string.h>

enum {
    LARGEST_SMALL_COPY = 64 << 10, /* Above this, a second pass over the bytes costs more than a wait. */
    STAGING_CHUNK = 2 << 20
};

/* Bytes on their way to the host. They pass through `source`, and reach `host` as a deferred action. */
typedef struct Readback {
    Deferred deferred;
    Interval host;
    bool is_cancelled;
    Queue *queue;
    const char *source;
    size_t kept_count;
    uintptr_t kept_pointers[]; /* Attached pointers among the bytes, in order. The host keeps its own values. */
} Readback;

typedef struct Copy {
    Operation *operation;
    Direction direction;
    const Mapping *mapping; /* NULL for bytes that are copied as they are. */
    Transfer *measured;     /* If set, the runs are only added up there. */
    bool is_users;
} Copy;

static uintptr_t lesser(uintptr_t a, uintptr_t b) {
    return a < b ? a : b;
}

static uintptr_t greater(uintptr_t a, uintptr_t b) {
    return a > b ? a : b;
}

void settle_readbacks(Context *context, uintptr_t start, uintptr_t end) {
    for (Interval *pending; (pending = interval_overlapping(&context->readbacks, start, end));)
        queue_finish(context, CONTAINER_OF(pending, Readback, host)->queue);
}

void cancel_readbacks(Context *context) {
    while (context->readbacks.root) {
        CONTAINER_OF(context->readbacks.root, Readback, host)->is_cancelled = true;
        interval_remove(&context->readbacks, context->readbacks.root);
    }
}

static Attachment *next_attachment(const Copy *copy, uintptr_t start, uintptr_t end) {
    return copy->mapping ? present_attachment_in(&copy->operation->context->present, start, end) : NULL;
}

static void deliver(Context *context, Deferred *deferred) {
    Readback *readback = (Readback *)deferred;
    if (readback->is_cancelled)
        return;
    uintptr_t start = readback->host.start, next = start;
    for (size_t i = 0; i <= readback->kept_count; i++) {
        uintptr_t stop = i < readback->kept_count ? readback->kept_pointers[i] : readback->host.end;
        if (next < stop)
            memcpy((void *)next, readback->source + (next - start), stop - next);
        next = stop + sizeof(void *);
    }
    interval_remove(&context->readbacks, &readback->host);
}

static void defer_delivery(const Copy *copy, uintptr_t start, uintptr_t end, const char *source) {
    size_t count = 0;
    for (Attachment *kept = next_attachment(copy, start, end); kept;
         kept = next_attachment(copy, kept->pointer.end, end))
        count++;
    Readback *readback = allocate_zeroed(1, sizeof *readback + count * sizeof(uintptr_t));
    for (Attachment *kept = next_attachment(copy, start, end); kept;
         kept = next_attachment(copy, kept->pointer.end, end))
        readback->kept_pointers[readback->kept_count++] = kept->pointer.start;
    readback->deferred.run = deliver;
    readback->queue = operation_queue(copy->operation);
    readback->source = source;
    copy->operation->has_results = true;
    interval_insert(&copy->operation->context->readbacks, &readback->host, start, end);
    queue_defer(readback->queue, &readback->deferred);
}

/* Reads host bytes as the device should have them. */
static void gather(const Copy *copy, uintptr_t start, uintptr_t end, char *destination) {
    memcpy(destination, (void *)start, end - start);
    for (Attachment *in = next_attachment(copy, start, end); in; in = next_attachment(copy, in->pointer.end, end)) {
        uintptr_t from = greater(in->pointer.start, start), to = lesser(in->pointer.end, end);
        memcpy(destination + (from - start), (char *)&in->device_value + (from - in->pointer.start), to - from);
    }
}

void submit_copy(Operation *operation, Direction direction, void *host, void *device, size_t size) {
    const Context *context = operation->context;
    void *queue = operation_submit(operation);
    Stopwatch watch = operation->transfer.record ? stopwatch_start(operation, operation->transfer)
                                                 : stopwatch_start_upkeep(operation, "copy for the runtime");
    if (direction == TO_DEVICE)
        context->driver->copy_to_device(context->device, queue, device, host, size);
    else
        context->driver->copy_to_host(context->device, queue, host, device, size);
    stopwatch_stop(operation, watch);
}

Block *take_staging(Context *context, size_t size) {
    if (context->staging.used + size > STAGING_LIMIT)
        queues_finish_all(context);
    Block *block = pool_allocate(&context->staging, size);
    if (!block)
        fail("out of host memory for a copy of %zu bytes", size);
    return block;
}

static void copy_staged(const Copy *copy, uintptr_t host, char *device, size_t size) {
    Block *staging = take_staging(copy->operation->context, size);
    if (copy->direction == TO_DEVICE)
        gather(copy, host, host + size, staging->address);
    submit_copy(copy->operation, copy->direction, staging->address, device, size);
    if (copy->direction == TO_HOST)
        defer_delivery(copy, host, host + size, staging->address);
    operation_release(copy->operation, staging);
}

static bool needs_staging(const Copy *copy, uintptr_t host, size_t size) {
    const Operation *operation = copy->operation;
    if (next_attachment(copy, host, host + size))
        return true;
    /* A program that has the queue's handle may wait on it unseen, and then expects its data. */
    if (!operation->context->driver->queues || (copy->direction == TO_HOST && operation->queue->is_exposed))
        return false;
    return size <= (operation->is_synchronous ? LARGEST_SMALL_COPY : STAGING_LIMIT);
}

static void copy_range(const Copy *copy, uintptr_t host, char *device, size_t size) {
    Context *context = copy->operation->context;
    Queue *queue = operation_queue(copy->operation);
    settle_readbacks(context, host, host + size);
    if (copy->mapping && copy->mapping->is_pinned) {
        if (copy->direction == TO_DEVICE)
            gather(copy, host, host + size, device);
        else if (copy->mapping->has_arrived)
            memcpy((void *)host, device, size);
        else
            defer_delivery(copy, host, host + size, device);
    } else if (needs_staging(copy, host, size)) {
        for (size_t done = 0; done < size; done += STAGING_CHUNK)
            copy_staged(copy, host + done, device + done, lesser(size - done, STAGING_CHUNK));
    } else if (bulk_copy_pays(context, (void *)host, size)) {
        bulk_copy(copy->operation, copy->direction, (char *)host, device, size);
    } else {
        submit_copy(copy->operation, copy->direction, (void *)host, device, size);
        queue_finish(context, queue);
    }
    WATCH(context, transfer, copy->operation, copy->direction == TO_HOST, host, (uintptr_t)device, size,
          copy->is_users);
}

void upload(Operation *operation, void *device, const void *host, size_t size) {
    copy_range(&(Copy){.operation = operation, .direction = TO_DEVICE}, (uintptr_t)host, device, size);
}

void download(Operation *operation, void *host, const void *device, size_t size) {
    copy_range(&(Copy){.operation = operation, .direction = TO_HOST}, (uintptr_t)host, (char *)device, size);
}

void download_now(Context *context, void *host, const void *device, size_t size) {
    void *queue = queue_for(context, ACCC_ASYNC_SYNC)->handle;
    context->driver->copy_to_host(context->device, queue, host, device, size);
    if (context->driver->queues)
        context->driver->queues->finish(context->device, queue);
}

void transfer_described(Operation *operation, const Transfer *transfer, void *host, void *device) {
    operation->transfer = report_transfer(operation->context, operation->async, transfer);
    copy_range(&(Copy){.operation = operation, .direction = transfer->direction, .is_users = true}, (uintptr_t)host,
               device, transfer->size);
    operation->transfer = (Activity){0};
}

void transfer_bytes(Operation *operation, Direction direction, const char *name, void *host, void *device,
                    size_t size) {
    transfer_described(operation, &(Transfer){name, direction, BY_ROUTINE, (uintptr_t)host, size, 1}, host, device);
}

static void copy_run(void *argument, uintptr_t start, size_t size) {
    const Copy *copy = argument;
    uintptr_t end = lesser(start + size, copy->mapping->host.end);
    start = greater(start, copy->mapping->host.start);
    if (start < end && copy->measured) {
        copy->measured->size += end - start;
        copy->measured->pieces++;
    } else if (start < end) {
        copy_range(copy, start, mapping_translate(copy->mapping, start), end - start);
    }
}

static TransferCause cause_of(const AcccItem *item) {
    if (!current_place().line)
        return BY_ROUTINE;
    if (item->action == ACCC_UPDATE_DEVICE || item->action == ACCC_UPDATE_SELF)
        return BY_UPDATE;
    return item->flags & ACCC_IMPLICIT ? BY_DEFAULT : BY_CLAUSE;
}

void transfer_section(Operation *operation, Direction direction, const Section *section, const Mapping *mapping) {
    Transfer transfer = {section->item->name, direction, cause_of(section->item), section->start, 0, 0};
    section_for_each_run(section, copy_run, &(Copy){operation, direction, mapping, .measured = &transfer});
    if (transfer.size == 0)
        return;
    operation->transfer = report_transfer(operation->context, operation->async, &transfer);
    section_for_each_run(section, copy_run, &(Copy){operation, direction, mapping, .is_users = true});
    operation->transfer = (Activity){0};
}

void transfer_descriptor(Operation *operation, const Section *section, const Mapping *mapping) {
    section_for_each_run(section, copy_run, &(Copy){operation, TO_DEVICE, .mapping = mapping});
}
