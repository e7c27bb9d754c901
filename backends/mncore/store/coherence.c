#include "backends/mncore/store/coherence.h"

#include "backends/mncore/store/cells.h"
#include "backends/mncore/store/image.h"
#include "backends/mncore/store/residence.h"
#include "backends/mncore/store/slabs.h"

enum {
    MOST_PLANES = 2048,
    SPARE_DRAM = 1 << 23, /* Long words of each group, beyond the allocations, that copies of the image may take. */
};

static void write_back(MnStore *store, MnPlane *plane) {
    if (!plane->is_dirty)
        return;
    mn_bring_back(store, plane);
    mn_save_blocks(store, plane);
    plane->is_dirty = false;
}

/* Bringing a plane back moves it to the end of the list, where it is visited again to no effect. */
#define FOR_PLANES(plane, store)                                                                                     \
    for (MnPlane *plane = TAILQ_FIRST(&(store)->planes), *next_; plane && (next_ = TAILQ_NEXT(plane, by_use), true); \
         plane = next_)

bool mn_update_images(MnStore *store, const MnReach *reach, const MnPlane *except) {
    bool took_a_plane = false;
    FOR_PLANES (plane, store) {
        if (!plane->is_dirty || plane == except || !mn_reaches_meet(&plane->reach, reach))
            continue;
        MnSlab *slab = mn_slab_for(plane, reach);
        if (!slab) {
            write_back(store, plane);
            took_a_plane = true;
        } else if (slab->state == MN_SLAB_UNSAVED) {
            mn_bring_back(store, plane);
            mn_save_slab(store, plane, slab);
        }
    }
    return took_a_plane;
}

static void give_up_cells(MnStore *store, MnPlane *plane, const MnReach *reach) {
    MnSlab *slab = mn_slab_for(plane, reach);
    /* What the write meets has been saved. So the same code wrote this plane, and the two only seem to meet. */
    if (plane->is_dirty && (!slab || slab->state == MN_SLAB_UNSAVED))
        return;
    if (slab) {
        slab->state = MN_SLAB_OUTDATED;
        mn_plane_outdate_copies(plane);
    } else {
        mn_plane_free(store, plane);
    }
}

void mn_note_change(MnStore *store, const MnReach *reach, const MnPlane *writer) {
    FOR_PLANES (plane, store)
        if (plane != writer && mn_reaches_meet(&plane->reach, reach))
            give_up_cells(store, plane, reach);
        else if (mn_reaches_meet(&plane->fresh_reach, reach))
            mn_plane_outdate_copies(plane);
    mn_images_note_write(store, reach);
}

void mn_discard_within(MnStore *store, const MnReach *bytes) {
    FOR_PLANES (plane, store)
        if (plane->reach.lowest >= bytes->lowest && plane->reach.lowest < plane->reach.end &&
            plane->reach.end <= bytes->end)
            mn_plane_free(store, plane);
}

void mn_discard_views(MnStore *store, const MnAllocation *allocation) {
    FOR_PLANES (plane, store)
        if (plane->view.allocation == allocation)
            mn_plane_free(store, plane);
}

static bool is_dispensable(const MnStore *store, const MnPlane *plane) {
    if (plane->contents == MN_OF_SCRATCH)
        return false;
    if (store->plane_count > MOST_PLANES || (plane->table && plane->table->references == plane->table->plane_count))
        return true;
    /* That is room for a long word for each four bytes, twice over. */
    int64_t budget = store->allocated_bytes / 2 / MN_GROUPS + SPARE_DRAM;
    return !plane->is_dirty && !plane->is_in_lm &&
           store->dram_used > (budget < MN_DRAM_SIZE / 2 ? budget : MN_DRAM_SIZE / 2);
}

void mn_trim_planes(MnStore *store) {
    FOR_PLANES (plane, store) {
        if (!is_dispensable(store, plane))
            continue;
        write_back(store, plane);
        mn_plane_free(store, plane);
    }
}
