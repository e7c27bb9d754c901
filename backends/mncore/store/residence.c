#include "backends/mncore/store/residence.h"

#include "backends/mncore/store/cells.h"

#include <assert.h>
#include <string.h>

static void evict(MnStore *store, MnPlane *plane) {
    /* The next tiles will want its faces, and would have to fetch all of it back for them. */
    for (int i = 0; plane->is_dirty && plane->has_contents && i < plane->slab_count; i++)
        if (plane->slabs[i].state == MN_SLAB_UNSAVED)
            mn_save_slab(store, plane, &plane->slabs[i]);
    if (plane->has_contents && !plane->is_in_dram) {
        Arena arena = {0};
        if (!plane->dram_size)
            mn_plane_take_dram(store, plane);
        mn_write_dram(store->stream, plane->spread, mn_block_slots(&arena, plane), plane->dram_address);
        plane->is_in_dram = true;
        arena_free(&arena);
    }
    mn_plane_leave_lm(store, plane);
}

static bool is_in_place(const MnNeed *need) {
    const MnPlane *plane = need->plane;
    return plane->is_in_lm && plane->bank == need->bank && plane->start == need->start &&
           memcmp(&plane->view.halo, &need->room, sizeof need->room) == 0;
}

static void move_in(MnStore *store, const MnNeed *need) {
    MnPlane *plane = need->plane, **tenants = store->tenants[need->bank] + need->start / MN_CYCLES;
    for (int64_t quad = 0, count = mn_plane_quads(plane, &need->room); quad < count; quad++)
        if (tenants[quad])
            evict(store, tenants[quad]);
    mn_plane_take_lm(store, plane, need->bank, need->start, &need->room);
    if (plane->has_contents) {
        Arena arena = {0};
        mn_read_dram(store->stream, plane->spread, mn_block_slots(&arena, plane), plane->dram_address);
        arena_free(&arena);
    } else if (plane->contents != MN_OF_SCRATCH && !need->is_overwritten && !need->relay) {
        mn_load_blocks(store, plane);
        plane->has_contents = true;
    }
}

bool mn_bring_in(MnStore *store, MnNeed *needs, int count) {
    if (!mn_choose_places(store, needs, count))
        return false;
    for (MnNeed *need = needs; need < needs + count; need++) {
        if (need->is_overwritten)
            need->plane->has_contents = false;
        if (need->plane->is_in_lm && !is_in_place(need))
            evict(store, need->plane);
    }
    for (MnNeed *need = needs; need < needs + count; need++) {
        if (!need->plane->is_in_lm)
            move_in(store, need);
        mn_plane_note_use(store, need->plane);
    }
    return true;
}

void mn_bring_back(MnStore *store, MnPlane *plane) {
    bool fits = plane->is_in_lm || mn_bring_in(store, &(MnNeed){.plane = plane}, 1);
    assert(fits);
}
