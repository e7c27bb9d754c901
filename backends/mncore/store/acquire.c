/* Serves the requests of a piece of code, and records what it wrote. */
#include "backends/mncore/store/coherence.h"
#include "backends/mncore/store/refresh.h"
#include "backends/mncore/store/relay.h"
#include "backends/mncore/store/residence.h"

#include <stdlib.h>

typedef struct Needs {
    MnNeed *items;
    int count;
} Needs;

static bool is_needed(const Needs *needs, const MnPlane *plane) {
    for (int i = 0; i < needs->count; i++)
        if (needs->items[i].plane == plane)
            return true;
    return false;
}

static MnPlane *plane_for(MnStore *store, const Needs *needs, const MnRequest *request) {
    if (request->contents == MN_OF_SCRATCH)
        return request->plane;
    MnPlane *plane;
    TAILQ_FOREACH_REVERSE (plane, &store->planes, MnPlaneList, by_use)
        if (mn_plane_serves(plane, request) && !is_needed(needs, plane))
            return plane;
    return mn_plane_new(store, request);
}

/* Requests that only read may share a plane. */
static MnNeed *need_for(MnStore *store, Needs *needs, const MnRequest *request) {
    for (MnNeed *need = needs->items; need < needs->items + needs->count && !request->is_written; need++)
        if (!need->is_written && mn_plane_serves(need->plane, request))
            return need;
    MnPlane *plane = plane_for(store, needs, request);
    needs->items[needs->count] = (MnNeed){.plane = plane,
                                          .name = request->name,
                                          .surround.box = plane->owned,
                                          .is_written = request->is_written,
                                          .is_overwritten = request->is_written && request->is_overwritten};
    return &needs->items[needs->count++];
}

static void widen_surround(MnSurround *surround, const MnView *view) {
    MnSurround more = mn_view_surround(view);
    mn_halo_widen(&surround->halo, &more.halo);
    surround->has_corners |= more.has_corners;
    for (int axis = 0; axis < view->layout.rank; axis++) {
        if (more.box.first[axis] < surround->box.first[axis])
            surround->box.first[axis] = more.box.first[axis];
        if (more.box.end[axis] > surround->box.end[axis])
            surround->box.end[axis] = more.box.end[axis];
    }
}

static void add_request(MnStore *store, Needs *needs, MnRequest *request) {
    MnNeed *need = need_for(store, needs, request);
    request->plane = need->plane;
    need->accesses += request->accesses;
    need->needs_lm0 |= request->needs_lm0;
    if (request->contents == MN_OF_VIEW)
        widen_surround(&need->surround, &request->view);
}

/* Does all that takes other planes, before those that are needed get their places. */
static void prepare_sources(MnStore *store, MnRelays *relays, MnNeed *need) {
    MnPlane *plane = need->plane;
    bool is_empty = !plane->has_contents && !need->is_overwritten;
    if (is_empty && !need->is_written)
        need->relay = mn_relay_begin(store, relays, plane);
    bool took_a_plane = is_empty && !need->relay && mn_update_images(store, &plane->reach, NULL);
    if (plane->contents == MN_OF_VIEW)
        took_a_plane |= mn_prepare_refresh(store, plane, &need->surround);
    if (need->is_written)
        took_a_plane |= mn_update_images(store, &plane->reach, plane);
    if (took_a_plane)
        mn_notify(store->stream,
                  "'%s' passes through the host, since it is needed in other PEs than those that wrote it",
                  need->name ? need->name : "an array");
}

static void drop_new_planes(MnStore *store, const Needs *needs) {
    for (const MnNeed *need = needs->items; need < needs->items + needs->count; need++)
        if (!need->plane->has_contents && need->plane->contents != MN_OF_SCRATCH)
            mn_plane_free(store, need->plane);
}

static bool meet_needs(MnStore *store, const Needs *needs) {
    MnRelays relays = {0};
    MnNeed *end = needs->items + needs->count;
    for (MnNeed *need = needs->items; need < end; need++)
        prepare_sources(store, &relays, need);
    bool fits = mn_bring_in(store, needs->items, needs->count);
    for (const MnNeed *need = needs->items; fits && need < end; need++)
        if (need->relay)
            mn_relay_finish(store, need->relay);
    arena_free(&relays.arena);
    for (const MnNeed *need = needs->items; fits && need < end; need++)
        if (need->plane->contents == MN_OF_VIEW)
            mn_refresh(store, need->plane, &need->surround);
    return fits;
}

static void answer(MnRequest *request) {
    int strides[MN_MAX_RANK];
    request->bank = request->plane->bank;
    request->origin =
        mn_plane_origin(request->plane, request->contents == MN_OF_VIEW ? request->slot_strides : strides);
}

bool mn_store_acquire(MnStore *store, MnRequest *requests, int count) {
    mn_trim_planes(store);
    Needs needs = {.items = mn_allocate(count, sizeof *needs.items)};
    /* A written plane gets the one that the store has, since any other will be out of date at once. */
    for (int i = 0; i < count; i++)
        if (requests[i].is_written)
            add_request(store, &needs, &requests[i]);
    for (int i = 0; i < count; i++)
        if (!requests[i].is_written)
            add_request(store, &needs, &requests[i]);
    bool fits = meet_needs(store, &needs);
    if (!fits)
        drop_new_planes(store, &needs);
    for (int i = 0; fits && i < count; i++)
        answer(&requests[i]);
    free(needs.items);
    return fits;
}

static void note_written(MnPlane *plane) {
    plane->has_contents = true;
    plane->is_in_dram = false;
    plane->is_dirty = plane->contents != MN_OF_SCRATCH;
    mn_plane_outdate_copies(plane);
    for (int i = 0; i < plane->slab_count; i++)
        plane->slabs[i].state = MN_SLAB_UNSAVED;
}

void mn_store_commit(MnStore *store, const MnRequest *requests, int count) {
    for (const MnRequest *request = requests; request < requests + count; request++)
        if (request->is_written)
            note_written(request->plane);
    for (const MnRequest *request = requests; request < requests + count; request++)
        if (request->is_written && request->contents != MN_OF_SCRATCH)
            mn_note_change(store, &request->plane->reach, request->plane);
}

static MnReach reach_of_request(const MnRequest *request) {
    if (request->contents == MN_OF_ADDRESSES)
        return mn_reach_of_table(request->table, request->type);
    if (request->contents != MN_OF_VIEW)
        return (MnReach){0};
    MnSurround surround = mn_view_surround(&request->view);
    return mn_reach_of_box(&request->view, &surround.box, request->type);
}

bool mn_requests_overlap(const MnRequest *a, const MnRequest *b) {
    MnReach of_a = reach_of_request(a), of_b = reach_of_request(b);
    return mn_reaches_meet(&of_a, &of_b);
}
