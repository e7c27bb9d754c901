#include "backends/mncore/store/cells.h"

#include "backends/mncore/store/image.h"
#include "backends/mncore/store/slabs.h"

/* The same local cells of some PEs. Only those in `box` stand for an address. */
typedef struct Part {
    MnStore *store;
    const MnPlane *plane;
    bool goes_up;
    MnSpread spread;
    MnBox local, box;
    int axis_bits[MN_MAX_RANK];
    uintptr_t *addresses; /* Of the slots that are being visited. */
} Part;

static void find_view_addresses(const Part *part, int pe, int first_slot, int count) {
    const MnView *view = &part->plane->view;
    int rank = view->layout.rank;
    MnBox cells = {0};
    int64_t at[MN_MAX_RANK];
    for (int axis = rank - 1; axis >= 0; axis--) {
        int64_t origin = mn_coordinate(pe, part->axis_bits[axis]) * view->layout.axes[axis].block;
        int side = (int)(part->local.end[axis] - part->local.first[axis]);
        cells.first[axis] = origin + part->local.first[axis];
        cells.end[axis] = cells.first[axis] + side;
        at[axis] = cells.first[axis] + first_slot % side;
        first_slot /= side;
    }
    int64_t last_offset = view->allocation->size - mn_type_size(part->plane->type);
    for (int slot = 0; slot < count; slot++, mn_box_next(rank, &cells, at)) {
        uintptr_t address = view->base;
        bool stands = !part->goes_up || !mn_is_in_outdated_slab(part->plane, at);
        for (int axis = 0; axis < rank; axis++) {
            address += (uintptr_t)view->strides[axis] * at[axis];
            stands &= at[axis] >= part->box.first[axis] && at[axis] < part->box.end[axis];
        }
        int64_t offset = (int64_t)(address - view->allocation->start);
        part->addresses[slot] = stands && offset >= 0 && offset <= last_offset ? address : 0;
    }
}

static uint64_t table_word(const MnTable *table, int pe, int slot) {
    return pe < table->pe_count ? table->words[(size_t)slot * table->pe_count + pe] : 0;
}

/* Leaves 0 for a cell that has no place in an image. */
static void find_addresses(const Part *part, int pe, int first_slot, int count) {
    const MnPlane *plane = part->plane;
    if (!plane->table) {
        find_view_addresses(part, pe, first_slot, count);
        return;
    }
    for (int slot = 0; slot < count; slot++) {
        uintptr_t address = table_word(plane->table, pe, first_slot + slot);
        bool is_held = address && mn_image_holding(part->store, address, mn_type_size(plane->type));
        part->addresses[slot] = is_held ? address : 0;
    }
}

static void give_words(void *context, int pe, int first_slot, int count, MnCell *cells) {
    const Part *part = context;
    for (int slot = 0; slot < count; slot++)
        cells[slot] = table_word(part->plane->table, pe, first_slot + slot);
}

static void give_cells(void *context, int pe, int first_slot, int count, MnCell *cells) {
    const Part *part = context;
    find_addresses(part, pe, first_slot, count);
    for (int slot = 0; slot < count; slot++)
        cells[slot] = part->addresses[slot] ? mn_cell_from_memory(part->plane->type, (void *)part->addresses[slot]) : 0;
}

/* A cell that has not changed is left alone, since a long double or a logical would not come back as it went. */
static void take_cells(void *context, int pe, int first_slot, int count, MnCell *cells) {
    const Part *part = context;
    IrTypeKind type = part->plane->type;
    find_addresses(part, pe, first_slot, count);
    for (int slot = 0; slot < count; slot++) {
        void *address = (void *)part->addresses[slot];
        if (!address || cells[slot] == mn_cell_from_memory(type, address))
            continue;
        mn_cell_to_memory(type, cells[slot], address);
        mn_image_holding(part->store, (uintptr_t)address, 1)->is_blank = false;
    }
}

static Part whole_part(MnStore *store, const MnPlane *plane, const MnSurround *surround, bool goes_up) {
    Part part = {
        store, plane, goes_up, plane->spread, mn_local_box(&plane->view, &surround->halo), .box = surround->box};
    for (int axis = 0; axis < plane->view.layout.rank; axis++)
        part.axis_bits[axis] = plane->view.strides[axis] ? mn_axis_bits(&plane->view.layout, axis) : 0;
    return part;
}

void mn_find_block_addresses(MnStore *store, const MnPlane *plane, int pe, uintptr_t *addresses) {
    Part part = whole_part(store, plane, &(MnSurround){.box = plane->owned}, true);
    part.addresses = addresses;
    find_addresses(&part, pe, 0, mn_block_size(plane));
}

static void move_part(Part *part) {
    Arena arena = {0};
    bool goes_up = part->goes_up;
    MnSlots slots = mn_plane_slots(&arena, part->plane, &part->local);
    part->addresses = arena_alloc(&arena, slots.count * sizeof *part->addresses);
    MnHostSide host = {goes_up ? take_cells : part->plane->contents == MN_OF_CELLS ? give_words : give_cells, part};
    (goes_up ? mn_gather : mn_scatter)(part->store->stream, part->spread, slots, host);
    arena_free(&arena);
}

/* Without a machine nothing is ever copied in, but the text should be that of a program which has data. */
static bool is_blank(MnStore *store, const MnPlane *plane) {
    return plane->contents == MN_OF_VIEW && mn_stream_has_machine(store->stream) &&
           mn_image_holding(store, plane->view.allocation->start, 1)->is_blank;
}

void mn_load_blocks(MnStore *store, const MnPlane *plane) {
    if (is_blank(store, plane)) {
        Arena arena = {0};
        mn_clear_slots(store->stream, mn_block_slots(&arena, plane));
        arena_free(&arena);
        return;
    }
    Part part = whole_part(store, plane, &(MnSurround){.box = plane->owned}, false);
    move_part(&part);
}

void mn_save_blocks(MnStore *store, const MnPlane *plane) {
    Part part = whole_part(store, plane, &(MnSurround){.box = plane->owned}, true);
    move_part(&part);
}

/* A transfer carries a long word for every MAB of an L1B, or for one. If only a few have data and there is much of it,
 * they take turns. */
static void move_sparse_part(Part *part) {
    enum { WORDS_WORTH_A_TRANSFER = 1 << 14 };
    MnSpread spread = part->spread;
    int64_t size = mn_box_volume(part->plane->view.layout.rank, &part->local) * MN_L1B_PES *
                   mn_value_count(spread.distinct & (MN_L1B_BITS | MN_L2B_BITS));
    int bits = spread.distinct & MN_MAB_BITS, count = mn_value_count(bits);
    if (size - size * count / mn_value_count(MN_MAB_BITS) < count * WORDS_WORTH_A_TRANSFER)
        bits = 0;
    for (int i = 0; i < mn_value_count(bits); i++) {
        MnPeSet pes = {spread.pes.bits | bits, spread.pes.value | mn_pe_at(i, bits)};
        part->spread = (MnSpread){pes, spread.distinct & ~bits, MN_OTHERS_KEPT};
        move_part(part);
    }
}

/* One transfer for the PEs at each coordinate that have some of it. */
static void move_slab(const Part *whole, const MnSlab *slab) {
    int axis = slab->axis, bits = whole->axis_bits[axis];
    const MnAxis *along = &whole->plane->view.layout.axes[axis];
    for (int unit = 0; unit * along->block < along->extent; unit++) {
        int64_t first = slab->first - unit * along->block, end = slab->end - unit * along->block;
        first = first > whole->local.first[axis] ? first : whole->local.first[axis];
        end = end < whole->local.end[axis] ? end : whole->local.end[axis];
        if (first >= end)
            continue;
        Part part = *whole;
        part.local.first[axis] = first;
        part.local.end[axis] = end;
        part.spread.pes = (MnPeSet){whole->spread.pes.bits | bits, mn_pe_at(unit, bits)};
        part.spread.distinct &= ~bits;
        move_sparse_part(&part);
    }
}

void mn_load_slab(MnStore *store, const MnPlane *plane, const MnSlab *slab, const MnSurround *surround) {
    Part whole = whole_part(store, plane, surround, false);
    move_slab(&whole, slab);
}

void mn_save_slab(MnStore *store, const MnPlane *plane, MnSlab *slab) {
    Part whole = whole_part(store, plane, &(MnSurround){.box = plane->owned}, true);
    move_slab(&whole, slab);
    slab->state = MN_SLAB_SAVED;
}
