#include "backends/mncore/store/slabs.h"

/* A slab is worth moving by itself if it is at most this fraction of its plane. */
enum { LEAST_SHARE = 4 };

MnReach mn_reach_of_slab(const MnPlane *plane, MnBox box, const MnSlab *slab) {
    box.first[slab->axis] = slab->first;
    box.end[slab->axis] = slab->end;
    return mn_reach_of_box(&plane->view, &box, plane->type);
}

static bool meets_between(const MnPlane *plane, int axis, int64_t first, int64_t end, const MnReach *reach) {
    MnReach part = mn_reach_of_slab(plane, plane->owned, &(MnSlab){axis, first, .end = end});
    return mn_reaches_meet(&part, reach);
}

/* The thinnest along an axis that has all the plane's cells in `reach`. */
static MnSlab slab_around(const MnPlane *plane, int axis, const MnReach *reach) {
    MnSlab slab = {axis, plane->owned.first[axis], plane->owned.end[axis], MN_SLAB_UNSAVED};
    for (int64_t step = INT64_C(1) << (63 - __builtin_clzll(slab.end - slab.first)); step > 0; step /= 2) {
        if (step < slab.end - slab.first && !meets_between(plane, axis, slab.first, slab.first + step, reach))
            slab.first += step;
        if (step < slab.end - slab.first && !meets_between(plane, axis, slab.end - step, slab.end, reach))
            slab.end -= step;
    }
    return slab;
}

static void forget_slabs(MnPlane *plane) {
    int kept = 0;
    for (int i = 0; i < plane->slab_count; i++)
        if (plane->slabs[i].state == MN_SLAB_OUTDATED)
            plane->slabs[kept++] = plane->slabs[i];
    plane->slab_count = kept;
}

MnSlab *mn_slab_for(MnPlane *plane, const MnReach *reach) {
    if (plane->contents != MN_OF_VIEW || mn_block_size(plane) <= MN_CYCLES)
        return NULL;
    MnSlab best = {0}, *unsaved = NULL;
    int64_t best_share = LEAST_SHARE - 1;
    for (int axis = 0; axis < plane->view.layout.rank; axis++) {
        if (!plane->view.strides[axis])
            continue;
        MnSlab slab = slab_around(plane, axis, reach);
        for (MnSlab *old = plane->slabs; old < plane->slabs + plane->slab_count; old++) {
            if (old->axis != axis || slab.first < old->first || slab.end > old->end)
                continue;
            if (old->state != MN_SLAB_UNSAVED)
                return old;
            unsaved = old;
        }
        const MnAxis *along = &plane->view.layout.axes[axis];
        int64_t thickness = slab.end - slab.first;
        if (thickness <= along->block && along->extent / thickness > best_share) {
            best = slab;
            best_share = along->extent / thickness;
        }
    }
    if (unsaved)
        return unsaved;
    if (best.first == best.end || plane->slab_count == MN_MOST_SLABS) {
        forget_slabs(plane);
        return NULL;
    }
    plane->slabs[plane->slab_count] = best;
    return &plane->slabs[plane->slab_count++];
}

bool mn_is_in_outdated_slab(const MnPlane *plane, const int64_t *cell) {
    for (const MnSlab *slab = plane->slabs; slab < plane->slabs + plane->slab_count; slab++)
        if (slab->state == MN_SLAB_OUTDATED && cell[slab->axis] >= slab->first && cell[slab->axis] < slab->end)
            return true;
    return false;
}
