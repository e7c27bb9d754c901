#include "backends/mncore/store/plane.h"

#include <stdlib.h>
#include <string.h>

static const MnHalo no_halo;

static MnSurround surround_of(const MnView *view, const MnHalo *halo) {
    MnSurround surround = {.has_corners = view->has_corners};
    for (int axis = 0; axis < view->layout.rank; axis++) {
        surround.box.end[axis] = 1;
        if (!view->strides[axis])
            continue;
        int64_t first = -halo->below[axis], end = view->layout.axes[axis].extent + halo->above[axis];
        surround.halo.below[axis] = halo->below[axis];
        surround.halo.above[axis] = halo->above[axis];
        surround.box.first[axis] = view->first[axis] > first ? view->first[axis] : first;
        surround.box.end[axis] = view->end[axis] < end ? view->end[axis] : end;
    }
    return surround;
}

MnSurround mn_view_surround(const MnView *view) {
    return surround_of(view, &view->halo);
}

static void describe_view(MnPlane *plane, const MnView *view, int pe_count) {
    plane->view = *view;
    plane->view.halo = no_halo;
    plane->owned = surround_of(view, &no_halo).box;
    plane->reach = mn_reach_of_box(view, &plane->owned, plane->type);
    int idle_bits = pe_count - 1, distinct = 0;
    for (int axis = 0; axis < view->layout.rank; axis++) {
        int bits = mn_axis_bits(&view->layout, axis);
        idle_bits &= ~bits;
        distinct |= view->strides[axis] ? bits : 0;
    }
    /* Idle PEs could hold anything, but the simulator is much faster where they are all alike. */
    if (distinct)
        plane->spread = (MnSpread){{.bits = idle_bits}, distinct, MN_OTHERS_ZEROED};
}

static void describe_slots(MnPlane *plane, int slot_count) {
    MnAxis axis = {.extent = slot_count, .block = slot_count, .units = {1, 1, 1, 1}};
    plane->view = (MnView){.strides = {1}, .end = {slot_count}, .layout = {.rank = 1, .axes = {axis}}};
    plane->owned.end[0] = slot_count;
}

static void describe_table(MnPlane *plane, MnTable *table, int pe_count) {
    describe_slots(plane, table->slot_count);
    plane->table = table;
    table->references++;
    table->plane_count++;
    if (plane->contents == MN_OF_ADDRESSES)
        plane->reach = mn_reach_of_table(table, plane->type);
    int distinct = mn_bits_of_first(table->pe_count);
    if (!table->is_broadcast)
        plane->spread = (MnSpread){{.bits = (pe_count - 1) & ~distinct}, distinct, MN_OTHERS_ZEROED};
}

static MnPlane *add_plane(MnStore *store, MnContents contents, IrTypeKind type) {
    MnPlane *plane = mn_allocate(1, sizeof *plane);
    plane->contents = contents;
    plane->type = type;
    TAILQ_INSERT_TAIL(&store->planes, plane, by_use);
    store->plane_count++;
    return plane;
}

MnPlane *mn_plane_new(MnStore *store, const MnRequest *request) {
    MnPlane *plane = add_plane(store, request->contents, request->type);
    if (request->contents == MN_OF_VIEW)
        describe_view(plane, &request->view, mn_stream_pe_count(store->stream));
    else
        describe_table(plane, request->table, mn_stream_pe_count(store->stream));
    mn_plane_outdate_copies(plane);
    return plane;
}

MnPlane *mn_scratch_new(MnStore *store, int slot_count) {
    MnPlane *plane = add_plane(store, MN_OF_SCRATCH, IR_I64);
    describe_slots(plane, slot_count);
    plane->spread.distinct = mn_stream_pe_count(store->stream) - 1;
    return plane;
}

void mn_plane_free(MnStore *store, MnPlane *plane) {
    if (plane->is_in_lm)
        mn_plane_leave_lm(store, plane);
    if (plane->dram_size)
        TAILQ_REMOVE(&store->in_dram, plane, by_dram_address);
    store->dram_used -= plane->dram_size;
    if (plane->table) {
        plane->table->plane_count--;
        mn_table_release(plane->table);
    }
    TAILQ_REMOVE(&store->planes, plane, by_use);
    store->plane_count--;
    free(plane);
}

void mn_scratch_free(MnStore *store, MnPlane *scratch) {
    mn_plane_free(store, scratch);
}

bool mn_plane_serves(const MnPlane *plane, const MnRequest *request) {
    if (request->contents == MN_OF_SCRATCH)
        return plane == request->plane;
    if (plane->contents != request->contents)
        return false;
    if (plane->table)
        return plane->table == request->table && (plane->contents == MN_OF_CELLS || plane->type == request->type);
    const MnView *view = &request->view;
    if (plane->view.base != view->base || plane->view.allocation != view->allocation || plane->type != request->type)
        return false;
    MnBox owned = surround_of(view, &no_halo).box;
    return mn_layouts_equal(&plane->view.layout, &view->layout) &&
           memcmp(plane->view.strides, view->strides, view->layout.rank * sizeof *view->strides) == 0 &&
           memcmp(&plane->owned, &owned, sizeof owned) == 0;
}

void mn_plane_note_use(MnStore *store, MnPlane *plane) {
    plane->last_use = ++store->clock;
    TAILQ_REMOVE(&store->planes, plane, by_use);
    TAILQ_INSERT_TAIL(&store->planes, plane, by_use);
}

void mn_plane_set_fresh(MnPlane *plane, const MnSurround *fresh) {
    plane->fresh = *fresh;
    plane->fresh_reach = mn_reach_of_box(&plane->view, &fresh->box, plane->type);
}

void mn_plane_outdate_copies(MnPlane *plane) {
    plane->fresh = (MnSurround){.box = plane->owned};
    plane->fresh_reach = (MnReach){0};
}

MnBox mn_local_box(const MnView *view, const MnHalo *halo) {
    MnBox box = {0};
    for (int axis = 0; axis < view->layout.rank; axis++) {
        box.first[axis] = view->strides[axis] ? -halo->below[axis] : 0;
        box.end[axis] = view->strides[axis] ? view->layout.axes[axis].block + halo->above[axis] : 1;
    }
    return box;
}

int mn_block_size(const MnPlane *plane) {
    MnBox block = mn_local_box(&plane->view, &no_halo);
    return (int)mn_box_volume(plane->view.layout.rank, &block);
}

int64_t mn_plane_quads(const MnPlane *plane, const MnHalo *room) {
    MnBox box = mn_local_box(&plane->view, room);
    return (mn_box_volume(plane->view.layout.rank, &box) + MN_CYCLES - 1) / MN_CYCLES;
}

int mn_plane_origin(const MnPlane *plane, int *slot_strides) {
    MnBox room = mn_local_box(&plane->view, &plane->view.halo);
    int origin = plane->start;
    for (int axis = plane->view.layout.rank - 1, stride = 1; axis >= 0; axis--) {
        slot_strides[axis] = plane->view.strides[axis] ? stride : 0;
        origin -= (int)room.first[axis] * stride;
        stride *= (int)(room.end[axis] - room.first[axis]);
    }
    return origin;
}

MnSlots mn_plane_slots(Arena *arena, const MnPlane *plane, const MnBox *local) {
    int strides[MN_MAX_RANK], origin = mn_plane_origin(plane, strides), rank = plane->view.layout.rank;
    int count = (int)mn_box_volume(rank, local), *addresses = arena_alloc(arena, count * sizeof *addresses);
    MnBox at = *local;
    for (int slot = 0; slot < count; slot++, mn_box_next(rank, local, at.first)) {
        addresses[slot] = origin;
        for (int axis = 0; axis < rank; axis++)
            addresses[slot] += (int)at.first[axis] * strides[axis];
    }
    return (MnSlots){plane->bank, addresses, count};
}

MnSlots mn_block_slots(Arena *arena, const MnPlane *plane) {
    MnBox block = mn_local_box(&plane->view, &no_halo);
    return mn_plane_slots(arena, plane, &block);
}

static void set_tenant(MnStore *store, const MnPlane *plane, MnPlane *tenant) {
    for (int64_t quad = mn_plane_quads(plane, &plane->view.halo) - 1; quad >= 0; quad--)
        store->tenants[plane->bank][plane->start / MN_CYCLES + quad] = tenant;
}

void mn_plane_take_lm(MnStore *store, MnPlane *plane, MnBank bank, int start, const MnHalo *room) {
    plane->is_in_lm = true;
    plane->bank = bank;
    plane->start = start;
    plane->view.halo = *room;
    set_tenant(store, plane, plane);
}

void mn_plane_leave_lm(MnStore *store, MnPlane *plane) {
    plane->is_in_lm = false;
    set_tenant(store, plane, NULL);
    mn_plane_outdate_copies(plane);
}

void mn_plane_take_dram(MnStore *store, MnPlane *plane) {
    int64_t size = mn_size_in_dram(store->stream, plane->spread, mn_block_size(plane)), address = 0;
    MnPlane *next = TAILQ_FIRST(&store->in_dram);
    for (; next && next->dram_address < address + size; next = TAILQ_NEXT(next, by_dram_address))
        address = next->dram_address + next->dram_size;
    if (address + size > MN_DRAM_SIZE)
        mn_fail(store->stream, "the machine's DRAM is full: each element takes 8 bytes there, whatever its type");
    if (next)
        TAILQ_INSERT_BEFORE(next, plane, by_dram_address);
    else
        TAILQ_INSERT_TAIL(&store->in_dram, plane, by_dram_address);
    plane->dram_address = address;
    plane->dram_size = size;
    store->dram_used += size;
}
