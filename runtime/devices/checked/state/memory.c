#include "runtime/devices/checked/state/memory.h"

#include "runtime/core/support/failure.h"
#include "runtime/devices/checked/state/watch.h"

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_MARGIN = 1 << 10, LARGEST_MARGIN = 1 << 24 };

static IntervalMap allocations, live_copies, lost_copies;

Memory *memory_allocate(size_t size) {
    size_t margin =
        (size < LARGEST_MARGIN ? size : LARGEST_MARGIN) / SMALLEST_MARGIN * SMALLEST_MARGIN + SMALLEST_MARGIN;
    void *storage;
    if (posix_memalign(&storage, DEVICE_ALIGNMENT, size + 2 * margin) != 0)
        return NULL;
    uintptr_t start = (uintptr_t)storage + margin;
    memset((void *)start, POISON, size);
    Memory *memory = allocate_zeroed(1, sizeof *memory);
    *memory = (Memory){.start = start, .end = start + size, .shadow = shadow_new(start, size)};
    interval_insert(&allocations, &memory->reach, (uintptr_t)storage, start + size + margin);
    watch_begin(start, start + size);
    return memory;
}

static void memory_free(Memory *memory) {
    shadow_free(&memory->shadow);
    free(memory->sound_in);
    free(memory->unsound_in);
    free((void *)memory->reach.start);
    free(memory);
}

Memory *memory_near(uintptr_t address) {
    Interval *found = interval_containing(&allocations, address);
    return found ? CONTAINER_OF(found, Memory, reach) : NULL;
}

bool is_in_device_memory(uintptr_t address) {
    return memory_near(address) != NULL;
}

Copy *copy_begin(Memory *memory, uintptr_t host_start, uintptr_t host_end, uintptr_t device, const char *operand) {
    Copy *copy = allocate_zeroed(1, sizeof *copy);
    *copy = (Copy){.device = device,
                   .memory = memory,
                   .next = memory->copies,
                   .known = allocate_zeroed(1, host_end - host_start),
                   .shape = shape_of_object(operand, host_start, host_end - host_start),
                   .operand = copy_text(operand)};
    memory->copies = copy;
    shadow_add_origins(&memory->shadow);
    cells_of(&memory->shadow, device, host_end - host_start);
    interval_insert(&live_copies, &copy->host, host_start, host_end);
    watch_begin(host_start, host_end);
    return copy;
}

static void copy_free(Copy *copy) {
    interval_remove(copy->end_site ? &lost_copies : &live_copies, &copy->host);
    watch_end(copy->host.start, copy->host.end);
    free(copy->known);
    free(copy->operand);
    free(copy);
}

void copy_forget(Copy *copy) {
    Copy **link = &copy->memory->copies;
    while (*link != copy)
        link = &(*link)->next;
    *link = copy->next;
    if (copy->end_site)
        memory_free(copy->memory);
    copy_free(copy);
}

static Copy *lowest_in(const IntervalMap *copies, uintptr_t start, uintptr_t end) {
    Interval *found = start < end ? interval_overlapping(copies, start, end) : NULL;
    return found ? CONTAINER_OF(found, Copy, host) : NULL;
}

Copy *copy_in(uintptr_t start, uintptr_t end) {
    return lowest_in(&live_copies, start, end);
}

Copy *lost_copy_in(uintptr_t start, uintptr_t end) {
    return lowest_in(&lost_copies, start, end);
}

static size_t count_lost_bytes(const Copy *copy) {
    const Shadow *shadow = &copy->memory->shadow;
    Cells cells = cells_around(shadow, copy->device, copy->host.end - copy->host.start);
    size_t count = 0;
    for (size_t cell = cells.first; cell < cells.end; cell++)
        count += misleads_host(origin_state(shadow->origins[cell]));
    return count << shadow->shift;
}

static void keep_as_lost(Copy *copy, Site *site) {
    for (Copy *older; (older = lost_copy_in(copy->host.start, copy->host.end));)
        copy_forget(older);
    interval_remove(&live_copies, &copy->host);
    interval_insert(&lost_copies, &copy->host, copy->host.start, copy->host.end);
    copy->end_site = site;
    copy->mapping = NULL;
    free(copy->memory->shadow.stamps);
    copy->memory->shadow.stamps = NULL;
}

void memory_release(Memory *memory, Site *site) {
    interval_remove(&allocations, &memory->reach);
    watch_end(memory->shadow.start, memory->shadow.start + memory->shadow.size);
    Copy *copy = memory->copies;
    if (copy && !memory->site && !copy->is_orphan && (copy->lost_bytes = count_lost_bytes(copy))) {
        keep_as_lost(copy, site);
        return;
    }
    for (Copy *next; copy; copy = next) {
        next = copy->next;
        copy_free(copy);
    }
    memory_free(memory);
}

void copy_reclaim(Copy *copy) {
    if (copy->is_orphan && host_has_memory(copy->host.start, copy->host.end)) {
        copy->is_orphan = false;
        copy->was_orphan = true;
    }
}

void copy_rename(Copy *copy, const Shape *shape) {
    copy->shape = *shape;
    free(copy->operand);
    copy->operand = copy_text(shape->name);
}
