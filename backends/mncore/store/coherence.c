#include "backends/mncore/store/coherence.h"

#include "backends/mncore/store/cells.h"
#include "backends/mncore/store/image.h"
#include "backends/mncore/store/residence.h"

enum {
    THICKEST_SLAB_SHARE = 4, /* A slab is worth saving by itself if it is at most this fraction of its plane. */
    MOST_PLANES = 2048,
    SPARE_DRAM = 1 << 23, /* Long words of each group, beyond the allocations, that copies of the image may take. */
};

void mn_write_back(MnStore *store, MnPlane *plane) {
    if (!plane->is_dirty)
        return;
    mn_bring_back(store, plane);
    mn_save_blocks(store, plane);
    plane->is_dirty = false;
}

static bool meets_between(const MnPlane *plane, int axis, int64_t first, int64_t end, const MnReach *reach) {
    MnBox box = plane->owned;
    box.first[axis] = first;
    box.end[axis] = end;
    MnReach part = mn_reach_of_box(&plane->view, &box, plane->type);
    return mn_reaches_meet(&part, reach);
}

/* The thinnest slab along an axis that has all the plane's cells in `reach`. */
static MnSlab slab_around(const MnPlane *plane, int axis, const MnReach *reach) {
    MnSlab slab = {axis, plane->owned.first[axis], plane->owned.end[axis], false};
    for (int64_t step = INT64_C(1) << (63 - __builtin_clzll(slab.end - slab.first)); step > 0; step /= 2) {
        if (step < slab.end - slab.first && !meets_between(plane, axis, slab.first, slab.first + step, reach))
            slab.first += step;
        if (step < slab.end - slab.first && !meets_between(plane, axis, slab.end - step, slab.end, reach))
            slab.end -= step;
    }
    return slab;
}

/* One of the plane's slabs, old or new, that has all its cells in `reach`; or NULL if all of it should be saved. */
static MnSlab *slab_for(MnPlane *plane, const MnReach *reach) {
    if (plane->contents != MN_OF_VIEW || mn_block_size(plane) <= MN_CYCLES)
        return NULL;
    MnSlab best = {0};
    int64_t best_share = THICKEST_SLAB_SHARE - 1;
    for (int axis = 0; axis < plane->view.layout.rank; axis++) {
        MnSlab slab = slab_around(plane, axis, reach);
        for (MnSlab *old = plane->slabs; old < plane->slabs + plane->slab_count; old++)
            if (old->axis == axis && old->first <= slab.first && slab.end <= old->end)
                return old;
        const MnAxis *along = &plane->view.layout.axes[axis];
        int64_t thickness = slab.end - slab.first;
        if (thickness <= along->block && along->extent / thickness > best_share) {
            best = slab;
            best_share = along->extent / thickness;
        }
    }
    if (best.first == best.end || plane->slab_count == MN_MOST_SLABS) {
        plane->slab_count = 0;
        return NULL;
    }
    plane->slabs[plane->slab_count] = best;
    return &plane->slabs[plane->slab_count++];
}

/* Bringing a plane back moves it to the end of the list, where it is visited again to no effect. */
#define FOR_PLANES(plane, store)                                                                                     \
    for (MnPlane *plane = TAILQ_FIRST(&(store)->planes), *next_; plane && (next_ = TAILQ_NEXT(plane, by_use), true); \
         plane = next_)

bool mn_update_images(MnStore *store, const MnReach *reach) {
    bool took_a_plane = false;
    FOR_PLANES(plane, store) {
        if (!plane->is_dirty || !mn_reaches_meet(&plane->reach, reach))
            continue;
        MnSlab *slab = slab_for(plane, reach);
        if (!slab) {
            mn_write_back(store, plane);
            took_a_plane = true;
        } else if (!slab->is_saved) {
            mn_bring_back(store, plane);
            mn_save_slab(store, plane, slab);
        }
    }
    return took_a_plane;
}

void mn_before_change(MnStore *store, const MnReach *reach, const MnPlane *writer) {
    FOR_PLANES(plane, store)
    if (plane->is_dirty && plane != writer && mn_reaches_meet(&plane->reach, reach))
        mn_write_back(store, plane);
}

void mn_after_change(MnStore *store, const MnReach *reach) {
    FOR_PLANES(plane, store)
    if (!plane->is_dirty && mn_reaches_meet(&plane->reach, reach))
        mn_plane_free(store, plane);
    else if (mn_reaches_meet(&plane->fresh_reach, reach))
        mn_plane_outdate_copies(plane);
    mn_images_note_write(store, reach);
}

void mn_discard_within(MnStore *store, const MnReach *bytes) {
    FOR_PLANES(plane, store)
    if (plane->reach.lowest >= bytes->lowest && plane->reach.lowest < plane->reach.end &&
        plane->reach.end <= bytes->end)
        mn_plane_free(store, plane);
}

void mn_discard_views(MnStore *store, const MnAllocation *allocation) {
    FOR_PLANES(plane, store)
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
    FOR_PLANES(plane, store) {
        if (!is_dispensable(store, plane))
            continue;
        mn_write_back(store, plane);
        mn_plane_free(store, plane);
    }
}
