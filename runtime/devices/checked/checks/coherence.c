#include "runtime/devices/checked/checks/coherence.h"

#include <string.h>

/* A cell's three values. Without a copy whose host memory can be read, the last two are 0. */
typedef struct Values {
    uint64_t device, host, known;
} Values;

static inline uint64_t cell_value(const void *bytes, int shift) {
    uint64_t value = 0;
    if (shift == 3)
        memcpy(&value, bytes, 8);
    else if (shift == 2)
        memcpy(&value, bytes, 4);
    else
        memcpy(&value, bytes, 1U << shift);
    return value;
}

static inline Values values_of(const Shadow *shadow, const Copy *copy, size_t cell) {
    uintptr_t device = cell_address(shadow, cell);
    Values values = {cell_value((void *)device, shadow->shift), 0, 0};
    if (copy && !copy->is_orphan) {
        values.host = cell_value((void *)host_address_in(copy, device), shadow->shift);
        values.known = cell_value(known_bytes(copy, device), shadow->shift);
    }
    return values;
}

static bool is_poison(uint64_t value, int shift) {
    return value == (UINT64_MAX / 0xff * POISON) >> (64 - (8 << shift));
}

static bool is_stale_on_device(CellState state, Values values) {
    if (state == CELL_HOST_NEWER || state == CELL_ONLY_ON_HOST)
        return values.device == values.known && values.device != values.host;
    return state >= CELL_SAME && values.host != values.known && values.host != values.device;
}

void coherence_device_reads(const Access *access) {
    Shadow *shadow = &access->memory->shadow;
    const Copy *copy = access->copy;
    Cells cells = cells_of(shadow, access->address, access->size);
    bool is_unset = true;
    for (size_t cell = cells.first; cell < cells.end; cell++) {
        Origin origin = shadow->origins[cell];
        CellState state = origin_state(origin);
        Values values = values_of(shadow, copy, cell);
        is_unset &= state <= CELL_ONLY_ON_HOST && is_poison(values.device, shadow->shift);
        if (copy && !copy->is_orphan && is_stale_on_device(state, values)) {
            report_stale_on_device(access, cell_address(shadow, cell), state < CELL_SAME ? origin_site(origin) : NULL);
            return;
        }
    }
    /* A record may be copied with its padding, and with members that have no value yet. */
    if (is_unset)
        report_unset_on_device(access);
}

void coherence_learn_host(const Copy *copy, uintptr_t device, size_t size) {
    size_t left = copy->host.end - host_address_in(copy, device);
    if (!copy->is_orphan)
        memcpy(known_bytes(copy, device), (void *)host_address_in(copy, device), size < left ? size : left);
}

void coherence_device_writes(const Access *access, bool is_device_pointer) {
    Shadow *shadow = &access->memory->shadow;
    Cells cells = cells_of(shadow, access->address, access->size);
    Origin origin = origin_from(is_device_pointer ? CELL_SAME : CELL_DEVICE_NEWER, access->site);
    /* The reduction of a strided array also runs over its gaps. */
    for (size_t cell = cells.first; cell < cells.end; cell++)
        if (!access->site->is_reduction || origin_state(shadow->origins[cell]) >= CELL_HOST_NEWER)
            shadow->origins[cell] = origin;
    if (access->copy)
        coherence_learn_host(access->copy, access->address, access->size);
}

uintptr_t coherence_sound_end(const Memory *memory, uintptr_t start, uintptr_t end) {
    const Shadow *shadow = &memory->shadow;
    Cells cells = cells_around(shadow, start, end - start);
    size_t cell = cells.first;
    while (cell < cells.end && origin_state(shadow->origins[cell]) >= CELL_SAME)
        cell++;
    if (cell < cells.end)
        end = cell == cells.first ? start : cell_address(shadow, cell);
    const Copy *copy = memory->copies;
    if (!copy || start == end)
        return end;
    if (copy->next || copy != copy_at_device(memory, start) || copy != copy_at_device(memory, end - 1))
        return start;
    bool is_unchanged =
        copy->is_orphan || memcmp((void *)host_address_in(copy, start), known_bytes(copy, start), end - start) == 0;
    return is_unchanged ? end : start;
}

/* The padding of records never gets a value, and only the size of the cells tells whether there are any. */
static bool has_plain_elements(const Copy *copy) {
    const Shape *shape = &copy->shape;
    long size = shape->rank ? shape->strides[shape->is_fortran ? 0 : shape->rank - 1] : (long)shape->size;
    return size == 1L << copy->memory->shadow.shift;
}

void coherence_host_reads(Copy *copy, uintptr_t start, uintptr_t end, Site *site, bool only_copies) {
    const Shadow *shadow = &copy->memory->shadow;
    Cells cells = cells_around(shadow, device_address_in(copy, start), end - start);
    size_t first_unset = 0, unset_count = 0;
    for (size_t cell = cells.first; cell < cells.end && !copy->is_orphan; cell++) {
        CellState state = origin_state(shadow->origins[cell]);
        if (!misleads_host(state))
            continue;
        Values values = values_of(shadow, copy, cell);
        if (values.host != values.known)
            continue;
        if (state == CELL_UNSET_ON_BOTH) {
            first_unset = unset_count++ ? first_unset : cell;
        } else if (state == CELL_UNDONE) {
            report_undone_change(copy, cell_address(shadow, cell), site, origin_site(shadow->origins[cell]));
            return;
        } else if (values.host != values.device) {
            report_stale_on_host(copy, cell_address(shadow, cell), site, origin_site(shadow->origins[cell]));
            return;
        }
    }
    if (unset_count == cells.end - cells.first || (unset_count && !only_copies && has_plain_elements(copy)))
        report_unset_on_host(copy, cell_address(shadow, first_unset), site, origin_site(shadow->origins[first_unset]));
}

void coherence_host_writes(Copy *copy, uintptr_t start, uintptr_t end, Site *site) {
    Shadow *shadow = &copy->memory->shadow;
    uintptr_t device = device_address_in(copy, start);
    Cells cells = cells_of(shadow, device, end - start);
    for (size_t cell = cells.first; cell < cells.end; cell++) {
        CellState state = origin_state(shadow->origins[cell]);
        if (copy->end_site && misleads_host(state))
            copy->lost_bytes -= 1U << shadow->shift;
        shadow->origins[cell] = origin_from(state <= CELL_ONLY_ON_HOST ? CELL_ONLY_ON_HOST : CELL_HOST_NEWER, site);
    }
    memcpy(known_bytes(copy, device), (void *)device, end - start);
    if (copy->end_site && copy->lost_bytes == 0)
        copy_forget(copy);
}

void coherence_before_last_copy(Copy *copy, uintptr_t device, size_t size) {
    Shadow *shadow = &copy->memory->shadow;
    Cells cells = cells_of(shadow, device, size);
    for (size_t cell = cells.first; cell < cells.end; cell++) {
        Origin origin = shadow->origins[cell];
        if (origin_state(origin) == CELL_HOST_NEWER &&
            is_stale_on_device(CELL_HOST_NEWER, values_of(shadow, copy, cell)))
            shadow->origins[cell] = origin_from(CELL_UNDONE, origin_site(origin));
    }
}

void coherence_agree(Memory *memory, uintptr_t device, size_t size, Site *site, bool is_download) {
    Shadow *shadow = &memory->shadow;
    Cells cells = cells_of(shadow, device, size);
    for (size_t cell = cells.first; cell < cells.end; cell++) {
        bool is_unset = is_download && origin_state(shadow->origins[cell]) <= CELL_ONLY_ON_HOST &&
                        is_poison(values_of(shadow, NULL, cell).device, shadow->shift);
        if (origin_state(shadow->origins[cell]) != CELL_UNDONE)
            shadow->origins[cell] = origin_from(is_unset ? CELL_UNSET_ON_BOTH : CELL_SAME, site);
    }
    const Copy *copy = copy_at_device(memory, device);
    if (copy)
        coherence_learn_host(copy, device, size);
}
