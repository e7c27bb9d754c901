#include "backends/mncore/store/refresh.h"

#include "backends/mncore/store/cells.h"
#include "backends/mncore/store/coherence.h"
#include "backends/mncore/store/exchange.h"
#include "backends/mncore/store/slabs.h"

#include <assert.h>

typedef struct Ghosts {
    MnSlab slabs[2 * MN_MAX_RANK];
    MnReach reaches[2 * MN_MAX_RANK];
    int count;
} Ghosts;

static void add_ghosts(Ghosts *ghosts, const MnPlane *plane, MnBox box, MnSlab slab) {
    MnReach reach = mn_reach_of_slab(plane, box, &slab);
    if (reach.lowest >= reach.end)
        return;
    ghosts->slabs[ghosts->count] = slab;
    ghosts->reaches[ghosts->count++] = reach;
}

static void find_ghosts(Ghosts *ghosts, const MnPlane *plane, const MnBox *box) {
    ghosts->count = 0;
    for (int axis = 0; axis < plane->view.layout.rank; axis++) {
        add_ghosts(ghosts, plane, *box, (MnSlab){axis, box->first[axis], .end = plane->owned.first[axis]});
        add_ghosts(ghosts, plane, *box, (MnSlab){axis, plane->owned.end[axis], .end = box->end[axis]});
    }
}

bool mn_prepare_refresh(MnStore *store, const MnPlane *plane, const MnSurround *surround) {
    Ghosts ghosts;
    find_ghosts(&ghosts, plane, &surround->box);
    bool took_a_plane = false;
    for (int i = 0; i < ghosts.count; i++)
        took_a_plane |= mn_update_images(store, &ghosts.reaches[i], NULL);
    for (const MnSlab *slab = plane->slabs; slab < plane->slabs + plane->slab_count; slab++) {
        if (slab->state != MN_SLAB_OUTDATED)
            continue;
        MnReach reach = mn_reach_of_slab(plane, plane->owned, slab);
        took_a_plane |= mn_update_images(store, &reach, plane);
    }
    return took_a_plane;
}

static MnSlots layer(Arena *arena, const MnPlane *plane, MnBox local, int axis, int64_t first, int width) {
    local.first[axis] = first;
    local.end[axis] = first + width;
    return mn_plane_slots(arena, plane, &local);
}

/* Returns how many there are. They span `local` on the other axes. */
static int find_faces(Arena *arena, const MnPlane *plane, int axis, const MnHalo *halo, MnBox local, MnFace *faces) {
    int below = halo->below[axis], above = halo->above[axis], bits = mn_axis_bits(&plane->view.layout, axis), count = 0;
    int64_t block = plane->view.layout.axes[axis].block;
    assert(below <= block && above <= block);
    if (below)
        faces[count++] = (MnFace){bits, 1, layer(arena, plane, local, axis, block - below, below),
                                  layer(arena, plane, local, axis, -below, below)};
    if (above)
        faces[count++] = (MnFace){bits, -1, layer(arena, plane, local, axis, 0, above),
                                  layer(arena, plane, local, axis, block, above)};
    return count;
}

/* The axis that crosses the highest level goes first, since it takes longest. Returns -1 after the last. */
static int next_axis(const MnPlane *plane, const MnHalo *halo, int bits_of_previous) {
    int best = -1, best_bits = 0;
    for (int axis = 0; axis < plane->view.layout.rank; axis++) {
        int bits = mn_axis_bits(&plane->view.layout, axis);
        if ((halo->below[axis] || halo->above[axis]) && bits > best_bits && bits < bits_of_previous) {
            best = axis;
            best_bits = bits;
        }
    }
    return best;
}

/* For corners the axes must take turns, each passing on what those before it have put in the halo. */
static void exchange_halos(MnStore *store, const MnPlane *plane, const MnSurround *surround) {
    const MnHalo *halo = &surround->halo;
    MnBox local = mn_local_box(&plane->view, &(MnHalo){0});
    Arena arena = {0};
    MnFace faces[MN_MOST_FACES];
    int axis = next_axis(plane, halo, MN_MAX_PES), count = 0;
    if (axis >= 0)
        mn_number_pes(store->stream);
    for (; axis >= 0; axis = next_axis(plane, halo, mn_axis_bits(&plane->view.layout, axis))) {
        count += find_faces(&arena, plane, axis, halo, local, faces + count);
        if (!surround->has_corners)
            continue;
        mn_exchange(store->stream, plane->spread.pes.bits, faces, count);
        count = 0;
        local.first[axis] -= halo->below[axis];
        local.end[axis] += halo->above[axis];
    }
    mn_exchange(store->stream, plane->spread.pes.bits, faces, count);
    arena_free(&arena);
}

static bool is_fresh(const MnPlane *plane, const MnSurround *surround) {
    for (int axis = 0; axis < plane->view.layout.rank; axis++)
        if (surround->box.first[axis] < plane->fresh.box.first[axis] ||
            surround->box.end[axis] > plane->fresh.box.end[axis])
            return false;
    return mn_halo_covers(&plane->fresh.halo, &surround->halo) && plane->fresh.has_corners >= surround->has_corners;
}

static void reload_outdated_slabs(MnStore *store, MnPlane *plane) {
    for (MnSlab *slab = plane->slabs; slab < plane->slabs + plane->slab_count; slab++) {
        if (slab->state != MN_SLAB_OUTDATED)
            continue;
        mn_load_slab(store, plane, slab, &(MnSurround){.box = plane->owned});
        slab->state = MN_SLAB_SAVED;
        plane->is_in_dram = false;
    }
}

/* The exchange leaves anything in the ghosts, so they come after it. */
void mn_refresh(MnStore *store, MnPlane *plane, const MnSurround *surround) {
    reload_outdated_slabs(store, plane);
    if (is_fresh(plane, surround))
        return;
    exchange_halos(store, plane, surround);
    Ghosts ghosts;
    find_ghosts(&ghosts, plane, &surround->box);
    for (int i = 0; i < ghosts.count; i++)
        mn_load_slab(store, plane, &ghosts.slabs[i], surround);
    mn_plane_set_fresh(plane, surround);
}
