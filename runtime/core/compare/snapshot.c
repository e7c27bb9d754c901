#include "runtime/core/compare/snapshot.h"

#include "runtime/core/compare/host_data.h"
#include "runtime/core/queues/transfer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* A pointer in device data, which in the reference must point to the reference. */
typedef struct Relocation {
    struct Relocation *next;
    const Area *holder, *target;
    uintptr_t address, value;
} Relocation;

typedef struct Extent {
    uintptr_t start, end;
    const Mapping *mapping;
} Extent;

size_t area_size(const Area *area) {
    return area->range.end - area->range.start;
}

char *area_in_reference(const Area *area, const void *address) {
    return (char *)((uintptr_t)area->reference + ((uintptr_t)address - area->range.start));
}

char *snapshot_read(const Snapshot *snapshot, const Area *area) {
    Context *context = snapshot->run->context;
    const void *start = (const void *)area->range.start;
    char *bytes = reallocate(NULL, area_size(area), 1);
    if (context->driver->shares_memory || pool_find(&context->staging, start))
        memcpy(bytes, start, area_size(area));
    else
        download_now(context, bytes, start, area_size(area));
    return bytes;
}

/* Several mappings may lie in one block, in a bundle, in a room or by acc_map_data, and a region may see it through
 * each. */
static Extent extent_on_device(const Context *context, const void *anchor) {
    const Mapping *mapping = present_at_device_address(&context->present, anchor);
    const Block *block =
        mapping && mapping->block && !mapping_has_room(mapping) ? NULL : pool_find(&context->memory, anchor);
    if (block)
        return (Extent){(uintptr_t)block->address, (uintptr_t)block->address + block->size, NULL};
    return mapping ? (Extent){mapping->device.start, mapping->device.end, mapping} : (Extent){0};
}

static Extent extent_around(const Snapshot *snapshot, AcccPointer pointer) {
    Context *context = snapshot->run->context;
    if (snapshot->run->operation)
        return extent_on_device(context, pointer.anchor ? pointer.anchor : pointer.address);
    context_lock(context);
    Extent extent = extent_on_device(context, pointer.address); /* From acc_malloc. */
    context_unlock(context);
    if (extent.start == extent.end)
        host_data_find(snapshot->named, (uintptr_t)pointer.address, &extent.start, &extent.end);
    return extent;
}

static Area *area_for(Snapshot *snapshot, AcccPointer pointer) {
    Extent extent = pointer.address ? extent_around(snapshot, pointer) : (Extent){0};
    if (extent.start == extent.end)
        return NULL;
    Interval *known = interval_overlapping(&snapshot->areas, extent.start, extent.end);
    if (known)
        return CONTAINER_OF(known, Area, range);
    Area *area = allocate_zeroed(1, sizeof *area);
    area->mapping = extent.mapping;
    interval_insert(&snapshot->areas, &area->range, extent.start, extent.end);
    area->before = snapshot_read(snapshot, area);
    *(snapshot->first ? &snapshot->last->next : &snapshot->first) = area;
    snapshot->last = area;
    return area;
}

/* The nodes of a list may all lie in one array, and one view of them is enough. Variables each keep their own name. */
static bool is_seen_already(const Layout *layout, const View *view) {
    intptr_t size = layout->types[view->part->type].size;
    for (const View *other = view->area->views; other && view->holder; other = other->next_in_area)
        if (other->part->type == view->part->type && (intptr_t)(other->origin - view->origin) % size == 0)
            return true;
    return false;
}

static void add_view(Snapshot *snapshot, View value) {
    if (is_seen_already(snapshot->layout, &value))
        return;
    View *view = allocate_zeroed(1, sizeof *view);
    *view = value;
    view->next_in_area = view->area->views;
    view->area->views = view;
    *(snapshot->first_view ? &snapshot->last_view->next : &snapshot->first_view) = view;
    snapshot->last_view = view;
}

Area *snapshot_add(Snapshot *snapshot, const char *name, const AcccDataPart *part, AcccPointer pointer) {
    Area *area = area_for(snapshot, pointer);
    if (area && part)
        add_view(snapshot, (View){.area = area, .part = part, .origin = (uintptr_t)pointer.address, .name = name});
    return area;
}

/* A pointer to a section that does not start at 0 lies outside its data, and then only the host's value tells which
 * is meant. */
static void *anchor_of_stored(const Snapshot *snapshot, const Area *holder, uintptr_t address, uintptr_t value) {
    if (!holder->mapping)
        return NULL;
    const PresentTable *table = &snapshot->run->context->present;
    uintptr_t on_host = holder->mapping->host.start + (address - holder->range.start);
    if (!present_attachment_in(table, on_host, on_host + sizeof(void *)))
        return NULL;
    uintptr_t host_value = read_pointer(on_host);
    const Mapping *target = present_for_pointer(table, host_value);
    return target && (uintptr_t)mapping_translate(target, host_value) == value ? (void *)target->device.start : NULL;
}

typedef struct Following {
    Snapshot *snapshot;
    const View *view;
} Following;

static void follow_pointer(void *state, Leaf pointer) {
    Snapshot *snapshot = ((Following *)state)->snapshot;
    const View *view = ((Following *)state)->view;
    const Area *holder = view->area;
    uintptr_t address = view->origin + pointer.offset;
    if (address < holder->range.start || address + pointer.type->size > holder->range.end)
        return;
    uintptr_t value = read_pointer((uintptr_t)holder->before + (address - holder->range.start));
    Area *target = area_for(snapshot, (AcccPointer){(void *)value, anchor_of_stored(snapshot, holder, address, value)});
    if (!target)
        return;
    add_view(snapshot, (View){.area = target,
                              .part = &snapshot->layout->parts[pointer.type->first_part],
                              .origin = value,
                              .holder = view,
                              .pointer = pointer});
    Relocation *relocation = allocate_zeroed(1, sizeof *relocation);
    *relocation = (Relocation){snapshot->relocations, holder, target, address, value};
    snapshot->relocations = relocation;
}

/* A copy keeps its distance from a multiple of the alignment. */
static size_t room_for(const Area *area) {
    return (area_size(area) / DEVICE_ALIGNMENT + 2) * DEVICE_ALIGNMENT;
}

static bool make_references(Snapshot *snapshot) {
    size_t size = DEVICE_ALIGNMENT; /* The first bytes tell how the host's run has ended. */
    for (const Area *area = snapshot->first; area; area = area->next)
        size += room_for(area);
    char *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return false;
    snapshot->shared = shared;
    snapshot->shared_size = size;
    char *next = shared + DEVICE_ALIGNMENT;
    for (Area *area = snapshot->first; area; next += room_for(area), area = area->next)
        area->reference = memcpy(next + area->range.start % DEVICE_ALIGNMENT, area->before, area_size(area));
    return true;
}

bool snapshot_complete(Snapshot *snapshot) {
    for (const View *view = snapshot->first_view; view; view = view->next)
        layout_visit_pointers(snapshot->layout, view->part, (intptr_t)(view->area->range.start - view->origin),
                              (intptr_t)(view->area->range.end - view->origin), follow_pointer,
                              &(Following){snapshot, view});
    if (!make_references(snapshot))
        return false;
    for (const Relocation *stored = snapshot->relocations; stored; stored = stored->next) {
        char *value = area_in_reference(stored->target, (void *)stored->value);
        memcpy(area_in_reference(stored->holder, (void *)stored->address), &value, sizeof value);
    }
    return true;
}

void snapshot_free(Snapshot *snapshot) {
    for (Relocation *relocation; (relocation = snapshot->relocations); free(relocation))
        snapshot->relocations = relocation->next;
    for (View *view; (view = snapshot->first_view); free(view))
        snapshot->first_view = view->next;
    for (Area *area; (area = snapshot->first); free(area)) {
        snapshot->first = area->next;
        free(area->before);
    }
    if (snapshot->shared)
        munmap(snapshot->shared, snapshot->shared_size);
}
