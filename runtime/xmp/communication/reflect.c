/* reflect and reduce_shadow.
 *
 * A halo is cut into one slab for each dimension: beyond the part along that dimension, and within it along the slower
 * ones. The corners belong to the slab of the slowest dimension that they are outside in. */
#include "runtime/xmp/communication/exchange.h"
#include "runtime/xmp/mapping/array.h"
#include "runtime/xmp/split/residence.h"

#include <string.h>

typedef enum Corners {
    CORNERS_LEFT_OUT,
    /* One stage for each dimension, whose slab takes along the halo that has come before. That needs the fewest
     * messages: 6 instead of 26 in three dimensions, for the same bytes. */
    CORNERS_PASSED_ON,
    CORNERS_FROM_OWNERS /* In one stage, which can be left under way or turned round. */
} Corners;

typedef struct Reach {
    Word below, above;
    bool is_periodic;
} Reach;

typedef struct Halo {
    const Object *array;
    Reach reaches[MAX_RANK];
    Corners corners;
    bool is_reduced;
    int own_node;
    Layout layout;
} Halo;

static Reach read_reach(const Object *array, int d, const Word *words) {
    const Dimension *dimension = &array->dimensions[d];
    Reach reach = {dimension->shadow_below, dimension->shadow_above, words && words[2]};
    if (dimension->has_full_shadow) {
        if (reach.is_periodic)
            stop("the full shadow of '%s' has no room for a periodic halo", array->name);
        return reach;
    }
    if (words && words[0] != ACCC_XMP_FULL_SHADOW)
        reach.below = words[0];
    if (words && words[1] != ACCC_XMP_FULL_SHADOW)
        reach.above = words[1];
    if (reach.below < 0 || reach.above < 0 || reach.below > dimension->shadow_below ||
        reach.above > dimension->shadow_above)
        stop("the width %lld:%lld does not fit the shadow of '%s', which is %lld:%lld there", reach.below, reach.above,
             array->name, dimension->shadow_below, dimension->shadow_above);
    return reach;
}

static void add_interval(Runs *runs, const Halo *halo, int d, Interval indices) {
    runs_add(runs, array_run(halo->array, &halo->layout, d, triplet_between(indices.lower, indices.upper, 1)));
}

static void add_owned(Runs *runs, const Halo *halo, int d, int part) {
    const Dimension *dimension = &halo->array->dimensions[d];
    Triplet rest = triplet_between(dimension->bounds.lower, dimension->bounds.upper, 1);
    for (Triplet taken; dimension_take(dimension, part, &rest, &taken);)
        runs_add(runs, array_run(halo->array, &halo->layout, d, taken));
}

/* The indices that a part has once this dimension is reflected. Not for a cyclic dimension without a shadow. */
static Interval filled_indices(const Halo *halo, int d, int part) {
    const Dimension *dimension = &halo->array->dimensions[d];
    Reach reach = halo->reaches[d];
    if (dimension->has_full_shadow)
        return dimension->bounds;
    Interval widened = dimension_widened(dimension, part, reach.below, reach.above);
    return reach.is_periodic ? widened : interval_meet(widened, dimension->bounds);
}

static bool has_halo(const Halo *halo, int d) {
    return halo->array->dimensions[d].has_full_shadow || halo->reaches[d].below || halo->reaches[d].above;
}

/* One direction of the traffic between two nodes, as the one at this end stores it. */
typedef struct Link {
    int holder, owner;
    bool is_at_owner;
} Link;

/* Adds the indices that are copies of `owned`, going round the array as often as they do. */
static void add_copies(Runs *runs, const Halo *halo, int d, Interval indices, Interval owned, bool is_at_owner) {
    Word length = interval_length(halo->array->dimensions[d].bounds);
    if (length == 0 || interval_length(owned) == 0)
        return;
    for (Word shift = divide_up(indices.lower - owned.upper, length) * length; owned.lower + shift <= indices.upper;
         shift += length) {
        Interval copies = interval_meet(indices, (Interval){owned.lower + shift, owned.upper + shift});
        add_interval(runs, halo, d, is_at_owner ? (Interval){copies.lower - shift, copies.upper - shift} : copies);
    }
}

static void add_halo(Runs *runs, const Halo *halo, int d, Link link) {
    const Dimension *dimension = &halo->array->dimensions[d];
    int holder = object_part(halo->array, link.holder, d);
    int owner = object_part(halo->array, link.owner, d);
    if (dimension->has_full_shadow) {
        if (holder != owner)
            add_owned(runs, halo, d, owner);
    } else if (has_halo(halo, d)) {
        Interval filled = filled_indices(halo, d, holder);
        Interval inner = dimension_widened(dimension, holder, 0, 0);
        Interval below = {filled.lower, smaller(filled.upper, inner.lower - 1)};
        Interval above = {larger(larger(filled.lower, inner.lower), inner.upper + 1), filled.upper};
        add_copies(runs, halo, d, below, dimension_owned(dimension, owner), link.is_at_owner);
        add_copies(runs, halo, d, above, dimension_owned(dimension, owner), link.is_at_owner);
    }
}

static Runs slab_axis(const Halo *halo, int slab, int d, Link link) {
    Runs runs = {0};
    bool has_corners = d < slab && has_halo(halo, d);
    if (d == slab || (has_corners && halo->corners == CORNERS_FROM_OWNERS))
        add_halo(&runs, halo, d, link);
    int part = object_part(halo->array, link.holder, d);
    if (d == slab || part != object_part(halo->array, link.owner, d))
        return runs;
    if (has_corners && halo->corners == CORNERS_PASSED_ON)
        add_interval(&runs, halo, d, filled_indices(halo, d, part));
    else
        add_owned(&runs, halo, d, part);
    return runs;
}

static void add_slab(Batch *batch, const Halo *halo, int slab, Link link, int peer) {
    Piece piece = {.selection = selection_at(0), .peer = peer};
    for (int d = 0; d < halo->array->rank && piece.selection.count > 0; d++) {
        Runs axis = slab_axis(halo, slab, d, link);
        selection_add_axis(&piece.selection, &axis);
        runs_free(&axis);
    }
    batch_add(batch, piece);
}

static void plan_slabs(Stage *stage, const Halo *halo, int first_slab, int last_slab) {
    const Group *nodes = halo->array->nodes->group;
    int own = halo->own_node;
    for (int node = 0; node < nodes->count; node++) {
        if (!object_shares_copy(halo->array, node, own))
            continue;
        Batch *outgoing = node == own ? &stage->own_from : &stage->sends;
        Batch *incoming = node == own ? &stage->own_to : &stage->receives;
        for (int slab = first_slab; slab <= last_slab; slab++) {
            Link at_owner = {.holder = node, .owner = own, .is_at_owner = true};
            Link at_holder = {.holder = own, .owner = node};
            add_slab(halo->is_reduced ? incoming : outgoing, halo, slab, at_owner, nodes->ranks[node]);
            add_slab(halo->is_reduced ? outgoing : incoming, halo, slab, at_holder, nodes->ranks[node]);
        }
    }
}

static Plan *halo_plan(Halo *halo) {
    const Object *array = halo->array;
    PlanKey key = {0};
    key_add(&key, halo->is_reduced ? PLAN_REDUCE_SHADOW : PLAN_REFLECT);
    key_add(&key, halo->corners);
    key_add_mapping(&key, array);
    for (int d = 0; d < array->rank; d++) {
        key_add(&key, halo->reaches[d].below);
        key_add(&key, halo->reaches[d].above);
        key_add(&key, halo->reaches[d].is_periodic);
    }
    Plan *plan = plan_for(&key);
    if (plan->stage_count > 0)
        return plan;
    halo->layout = array_layout(array, halo->own_node);
    for (int d = 0; halo->corners == CORNERS_PASSED_ON && d < array->rank; d++)
        if (has_halo(halo, d))
            plan_slabs(plan_add_stage(plan), halo, d, d);
    if (plan->stage_count == 0)
        plan_slabs(plan_add_stage(plan), halo, 0, array->rank - 1);
    return plan;
}

static void require_executing_peers(const Object *array, const Batch *batch) {
    const Group *executing = executing_group();
    for (const Piece *piece = batch->pieces; piece < batch->pieces + batch->count; piece++)
        if (!group_has(executing, piece->peer))
            stop("the halo of '%s' needs node %d, which does not execute this directive", array->name, piece->peer + 1);
}

static void exchange_halo(Object *array, const Word *widths, bool is_reduced, Word flags, Word id) {
    array_require_storage(array);
    Halo halo = {.array = array, .is_reduced = is_reduced, .own_node = object_own_node(array)};
    for (int d = 0; d < array->rank; d++)
        halo.reaches[d] = read_reach(array, d, widths ? widths + 3 * d : NULL);
    if (halo.own_node == NO_NODE)
        return;
    if (!(flags & ACCC_XMP_ORTHOGONAL))
        halo.corners = is_reduced || flags & ACCC_XMP_ASYNC ? CORNERS_FROM_OWNERS : CORNERS_PASSED_ON;
    Storage storage = storage_of_array(array, flags & ACCC_XMP_ON_DEVICE);
    if (is_reduced && storage.memory)
        stop("reduce_shadow needs '%s' on the host", array->name);
    Plan *plan = halo_plan(&halo);
    for (int s = 0; s < plan->stage_count; s++) {
        require_executing_peers(array, &plan->stages[s].sends);
        require_executing_peers(array, &plan->stages[s].receives);
    }
    exchange_run(&(Exchange){.name = is_reduced ? "reduce_shadow" : "reflect",
                             .plan = plan,
                             .to = storage,
                             .from = storage,
                             .adds = is_reduced},
                 flags, id);
}

void accc_xmp_reflect(Object *array, const Word *widths, Word flags, Word id) {
    if (!array_is_split(array)) {
        exchange_halo(array, widths, false, flags, id);
        return;
    }
    residence_fetch_edges(array, widths);
    exchange_halo(array, widths, false, flags & ~ACCC_XMP_ASYNC, id);
    residence_store_halos(array, widths);
}

void accc_xmp_reduce_shadow(Object *array, const Word *widths, Word flags, Word id) {
    exchange_halo(array, widths, true, flags, id);
}

void accc_xmp_reflect_init(Object *array, const Word *widths, Word flags) {
    array->has_initial_widths = widths;
    if (widths)
        memcpy(array->initial_widths, widths, 3 * array->rank * sizeof *widths);
    array->initial_flags = flags & ~ACCC_XMP_ASYNC;
}

void accc_xmp_reflect_do(Object *array, Word flags, Word id) {
    accc_xmp_reflect(array, array->has_initial_widths ? array->initial_widths : NULL, flags | array->initial_flags, id);
}
