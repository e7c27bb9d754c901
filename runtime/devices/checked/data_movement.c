#include "runtime/devices/checked/data_movement.h"

#include "runtime/devices/checked/checks/coherence.h"
#include "runtime/devices/checked/checks/conflicts.h"
#include "runtime/devices/checked/host_accesses.h"
#include "runtime/devices/checked/state/lock.h"
#include "runtime/devices/checked/state/watch.h"

#include <string.h>

static size_t bytes_in_use;

void *checked_allocate(void *device, size_t size) {
    const DeviceInfo *info = device;
    checks_lock();
    Memory *memory = size <= info->memory - bytes_in_use ? memory_allocate(size) : NULL;
    bytes_in_use += memory ? size : 0;
    checks_unlock();
    return memory ? (void *)memory->start : NULL;
}

/* The result has no memory if the bytes are not the program's. */
static Access directive_access(uintptr_t address, size_t size) {
    Memory *memory = memory_near(address);
    if (!memory || !memory->shadow.origins || address < memory->shadow.start ||
        address + size > memory->shadow.start + memory->shadow.size)
        return (Access){0};
    return (Access){site_of_directive(), .address = address, .size = size, .memory = memory,
                    .copy = copy_at_device(memory, address)};
}

static void check_order(Access *access, bool writes) {
    bool is_async = order_current_async() != ACCC_ASYNC_SYNC;
    access->reads = !writes;
    access->writes = writes;
    if (access->memory && (is_async || order_horizon() != UINT64_MAX))
        conflicts_check(&access->memory->shadow, access, 0, is_async);
}

void checked_release(void *device, void *address, size_t size) {
    (void)device;
    checks_lock();
    Memory *memory = memory_near((uintptr_t)address);
    memory_release(memory, memory->copies ? site_of_directive() : NULL);
    bytes_in_use -= size;
    checks_unlock();
}

void checked_copy_to_host(void *device, void *queue, void *to, const void *from, size_t size) {
    (void)device, (void)queue;
    checks_lock();
    const Memory *memory = memory_near((uintptr_t)from);
    Copy *copy = memory ? copy_at_device(memory, (uintptr_t)from) : NULL;
    if (copy && copy->mapping->is_ending)
        coherence_before_last_copy(copy, (uintptr_t)from, size);
    memmove(to, from, size);
    checks_unlock();
}

void checked_copy_on_device(void *device, void *queue, void *to, const void *from, size_t size) {
    (void)device, (void)queue;
    checks_lock();
    Access read = directive_access((uintptr_t)from, size), write = directive_access((uintptr_t)to, size);
    order_begin_step(site_of_directive());
    check_order(&read, false);
    check_order(&write, true);
    if (write.memory)
        coherence_device_writes(&write, false);
    memmove(to, from, size);
    checks_unlock();
}

void checked_clear(void *device, void *queue, void *address, size_t size) {
    (void)device, (void)queue;
    checks_lock();
    memset(address, 0, size);
    Access access = directive_access((uintptr_t)address, size);
    if (access.memory)
        coherence_agree(access.memory, access.address, size, NULL, false);
    checks_unlock();
}

void checked_hand_out(void *address) {
    checks_lock();
    Memory *memory = memory_near((uintptr_t)address);
    memory->site = site_of_directive();
    shadow_add_origins(&memory->shadow);
    checks_unlock();
}

static void begin_copy(Memory *memory, const Mapping *mapping, const Section *section) {
    Copy *copy = copy_begin(memory, mapping->host.start, mapping->host.end, mapping->device.start, mapping->origin);
    copy->mapping = mapping;
    copy->site = site_of_directive();
    /* Programs map addresses with nothing behind them, to have a name for device memory. */
    copy->is_orphan = !host_has_memory(copy->host.start, copy->host.end);
    if (!section) {
        copy->action = ACCC_CREATE;
        coherence_learn_host(copy, copy->device, copy->host.end - copy->host.start);
        return;
    }
    copy->shape = shape_of_section(section);
    copy->action = section->item->action;
    copy->is_implicit = section->item->flags & ACCC_IMPLICIT;
    bool has_room = mapping_has_room(mapping);
    memory->start = (uintptr_t)mapping_translate(mapping, has_room ? mapping->room_start : mapping->host.start);
    memory->end = (uintptr_t)mapping_translate(mapping, has_room ? mapping->room_end : mapping->host.end);
}

void checked_map(const Mapping *mapping, const Section *section) {
    checks_lock();
    Memory *memory = memory_near(mapping->device.start);
    if (memory && mapping->device.start >= memory->start && mapping->device.end <= memory->end)
        begin_copy(memory, mapping, section);
    checks_unlock();
}

void checked_unmap(const Mapping *mapping) {
    checks_lock();
    Copy *copy = copy_in(mapping->host.start, mapping->host.end);
    if (copy)
        copy_forget(copy);
    checks_unlock();
}

static void check_transfer_order(Access *access, bool is_download, uintptr_t host) {
    uintptr_t end = host + access->size;
    order_begin_step(access->site);
    check_order(access, !is_download);
    const Step *rival = order_rival_on_host(host, end, is_download, false);
    if (rival && !has_reported(access->site, MISTAKE_MISSING_WAIT))
        report_missing_wait_on_host(access->site, is_download ? ACCC_HOST_WRITES : ACCC_HOST_READS, host, rival, false);
    const Copy *copy = copy_in(host, end);
    Shape unnamed = shape_of_object("the data", host, access->size);
    order_use_host(host, end, is_download, copy ? &copy->shape : &unnamed);
}

static void note_transfer(Access *access, bool is_download, uintptr_t host) {
    Copy *copy = access->copy;
    bool is_with_original = copy && host_address_in(copy, access->address) == host;
    check_transfer_order(access, is_download, host);
    if (is_download)
        host_has_written(host, host + access->size, access->site, is_with_original ? copy : NULL);
    if (is_with_original) {
        copy_reclaim(copy);
        coherence_agree(access->memory, access->address, access->size, access->site, is_download);
    } else if (!is_download) {
        coherence_device_writes(access, access->size == sizeof(void *) && is_in_device_memory(read_pointer(host)));
    }
}

void checked_transfer(Operation *operation, bool is_download, uintptr_t host, uintptr_t device, size_t size,
                      bool is_users) {
    /* Bytes that pass through staging memory arrive only now. */
    if (is_download)
        queue_finish(operation->context, operation->queue);
    checks_lock();
    Access access = directive_access(device, size);
    if (access.memory && is_users)
        note_transfer(&access, is_download, host);
    else if (access.memory && !is_download)
        coherence_agree(access.memory, device, size, NULL, false);
    checks_unlock();
}

/* A region attaches the members that it follows. Only in what it has mapped itself is that no repair of a mistake. */
bool checked_may_attach(const Mapping *holder, const char *name) {
    checks_lock();
    const Copy *copy = copy_in(holder->host.start, holder->host.end);
    bool may_attach = !copy || copy->is_implicit || !strpbrk(name, ".>[");
    checks_unlock();
    return may_attach;
}
