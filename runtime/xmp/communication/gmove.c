#include "runtime/xmp/communication/gmove.h"

#include "runtime/xmp/communication/exchange.h"
#include "runtime/xmp/mapping/array.h"
#include "runtime/xmp/split/residence.h"

#include <stdint.h>
#include <stdlib.h>

/* What one node has of a side, cut along each axis by the other side's parts. A message is one cut from each axis, so
 * the work of planning grows with the sum of the lengths and not with their product. */
typedef struct Cuts {
    const Side *side, *other;
    Word base;
    Runs *by_part[MAX_RANK];
} Cuts;

/* A scalar that fills a section has axes that are none of its dimensions. */
static const Dimension *axis_dimension(const Side *side, int axis) {
    int d = side->dimensions[axis];
    return d == NO_AXIS ? NULL : &side->section.object->dimensions[d];
}

static Triplet axis_indices(const Side *side, int axis) {
    return side->section.subscripts[side->dimensions[axis]].indices;
}

static int axis_parts(const Side *side, int axis) {
    return axis_dimension(side, axis) ? axis_dimension(side, axis)->parts : 1;
}

/* Gives each element of a run to the part that owns its index on the other side. */
static void deal(Runs *by_part, Run run, const Dimension *other, Triplet indices) {
    Word spacing = dimension_spacing(other, indices.step);
    for (Word i = 0; i < smaller(spacing, indices.count); i++) {
        Triplet some = triplet_thinned(triplet_after(indices, i), spacing);
        runs_add(&by_part[dimension_owner(other, some.first)], triplet_like(run, indices, some));
    }
    for (Triplet rest = indices, some; spacing == 0 && rest.count > 0;) {
        int part = dimension_owner(other, rest.first);
        dimension_take(other, part, &rest, &some);
        runs_add(&by_part[part], triplet_like(run, indices, some));
    }
}

static void cut_axis(Runs *by_part, const Cuts *cuts, int axis, int node, const Layout *layout) {
    const Dimension *own = axis_dimension(cuts->side, axis);
    const Dimension *other = axis_dimension(cuts->other, axis);
    if (!own) {
        Triplet filled = axis_indices(cuts->other, axis);
        deal(by_part, (Run){.count = filled.count}, other, filled);
        return;
    }
    const Object *array = cuts->side->section.object;
    int d = cuts->side->dimensions[axis];
    Triplet all = axis_indices(cuts->side, axis);
    for (Triplet rest = all, taken; dimension_take(own, object_part(array, node, d), &rest, &taken);) {
        Run run = array_run(array, layout, d, taken);
        if (other)
            deal(by_part, run, other, triplet_like(axis_indices(cuts->other, axis), all, taken));
        else
            runs_add(by_part, run);
    }
}

/* The node must own some of the side. */
static Cuts cut(const Side *side, int node, const Side *other) {
    const Object *array = side->section.object;
    Layout layout = array_layout(array, node);
    Cuts cuts = {.side = side, .other = other};
    for (int d = 0; d < array->rank; d++)
        if (side->section.subscripts[d].kind == SUBSCRIPT_SINGLE)
            cuts.base += array_run(array, &layout, d, side->section.subscripts[d].indices).first;
    for (int axis = 0; axis < side->rank; axis++) {
        cuts.by_part[axis] = new_zeroed(axis_parts(other, axis), sizeof(Runs));
        cut_axis(cuts.by_part[axis], &cuts, axis, node, &layout);
    }
    return cuts;
}

static void cuts_free(Cuts *cuts) {
    for (int axis = 0; axis < cuts->side->rank; axis++) {
        for (int part = 0; part < axis_parts(cuts->other, axis); part++)
            runs_free(&cuts->by_part[axis][part]);
        free(cuts->by_part[axis]);
    }
}

static Selection shared_with(const Cuts *cuts, int other_node) {
    Selection selection = selection_at(cuts->base);
    for (int axis = 0; axis < cuts->side->rank; axis++) {
        int d = cuts->other->dimensions[axis];
        int part = d == NO_AXIS ? 0 : object_part(cuts->other->section.object, other_node, d);
        selection_add_axis(&selection, &cuts->by_part[axis][part]);
    }
    return selection;
}

/* Replicated data is on every executing node. */
static const Group *holders_of(const Object *array) {
    return array->nodes ? array->nodes->group : executing_group();
}

/* Of the ranks that have the same part as `node`, the one that sends it to `receiver`. That is the one in the
 * receiver's own copy, so often the receiver itself, unless it does not execute the gmove and another does. */
static int sender_for(const Object *array, int node, int receiver) {
    const Group *holders = holders_of(array);
    const Group *executing = executing_group();
    int model = group_has(holders, receiver) ? holders->indices[receiver] : receiver % holders->count;
    if (!array->nodes)
        return holders->ranks[model];
    int preferred = holders->ranks[object_node_in_copy(array, node, model)];
    for (int i = 0; !group_has(executing, preferred) && i < executing->count; i++) {
        int other = holders->indices[executing->ranks[i]];
        if (other != NO_NODE && object_node_in_copy(array, node, other) == other)
            return executing->ranks[i];
    }
    return preferred;
}

/* Adds what this node shares with one on the other side to `here`, and to `there` if that one is remote. */
static void add_piece(Batch *here, Batch *there, const Cuts *cuts, int other_node, int peer) {
    Piece piece = {
        .selection = shared_with(cuts, other_node), .peer = peer, .is_remote = !group_has(executing_group(), peer)};
    if (piece.is_remote && piece.selection.count > 0) {
        Cuts theirs = cut(cuts->other, other_node, cuts->side);
        batch_add(there, (Piece){.selection = shared_with(&theirs, object_own_node(cuts->side->section.object)),
                                 .peer = peer});
        cuts_free(&theirs);
    }
    batch_add(here, piece);
}

static void plan_sends(Stage *stage, const Side *to, const Side *from, Word flags) {
    const Object *source = from->section.object;
    int own = object_own_node(source);
    if (!section_touches(&from->section, own))
        return;
    const Group *receivers = holders_of(to->section.object);
    Cuts cuts = cut(from, own, to);
    /* Each starts with the next node, so that not all send to the first at once. */
    for (int turn = 0; turn < receivers->count; turn++) {
        int i = (world.rank + turn) % receivers->count;
        int node = to->section.object->nodes ? i : 0;
        int peer = receivers->ranks[i];
        bool is_reached = flags & ACCC_XMP_OUT || group_has(executing_group(), peer);
        if (is_reached && section_touches(&to->section, node) && sender_for(source, own, peer) == world.rank)
            add_piece(peer == world.rank ? &stage->own_from : &stage->sends, &stage->remote_writes, &cuts, node, peer);
    }
    cuts_free(&cuts);
}

static void plan_receives(Stage *stage, const Side *to, const Side *from) {
    const Object *source = from->section.object;
    int own = object_own_node(to->section.object);
    if (!section_touches(&to->section, own))
        return;
    Cuts cuts = cut(to, own, from);
    for (int node = 0; node < (source->nodes ? source->nodes->group->count : 1); node++) {
        if (!object_shares_copy(source, node, 0) || !section_touches(&from->section, node))
            continue;
        int peer = sender_for(source, node, world.rank);
        add_piece(peer == world.rank ? &stage->own_to : &stage->receives, &stage->remote_reads, &cuts, node, peer);
    }
    cuts_free(&cuts);
}

static void require_executing_owners(const Side *side, const char *remedy) {
    const Object *array = side->section.object;
    for (int node = 0; array->nodes && node < array->nodes->group->count; node++) {
        int rank = array->nodes->group->ranks[node];
        if (!group_has(executing_group(), sender_for(array, node, rank)) && section_touches(&side->section, node))
            stop("part of the section of '%s' is on node %d, which does not execute this; that needs 'gmove %s'",
                 array->name, rank + 1, remedy);
    }
}

static void key_add_side(PlanKey *key, const Side *side) {
    key_add_mapping(key, side->section.object);
    for (int d = 0; d < side->section.object->rank; d++) {
        Triplet indices = side->section.subscripts[d].indices;
        key_add(key, indices.first);
        key_add(key, indices.count);
        key_add(key, indices.step);
    }
    key_add(key, side->rank);
    for (int axis = 0; axis < side->rank; axis++)
        key_add(key, side->dimensions[axis]);
}

static Plan *gmove_plan(const Side *to, const Side *from, Word flags) {
    PlanKey key = {0};
    key_add(&key, PLAN_GMOVE);
    key_add(&key, flags & (ACCC_XMP_IN | ACCC_XMP_OUT));
    key_add(&key, (intptr_t)executing_group());
    key_add_side(&key, to);
    key_add_side(&key, from);
    Plan *plan = plan_for(&key);
    if (plan->stage_count > 0)
        return plan;
    if (!(flags & ACCC_XMP_IN))
        require_executing_owners(from, "in");
    if (!(flags & ACCC_XMP_OUT))
        require_executing_owners(to, "out");
    Stage *stage = plan_add_stage(plan);
    plan_sends(stage, to, from, flags);
    plan_receives(stage, to, from);
    return plan;
}

Side side_of(Object *array, const Word *section) {
    array_require_storage(array);
    Side side = {.section = section_read(array, section)};
    for (int d = 0; d < array->rank; d++)
        if (side.section.subscripts[d].kind != SUBSCRIPT_SINGLE)
            side.dimensions[side.rank++] = d;
    return side;
}

static void drop_axes_of_one(Side *side) {
    int kept = 0;
    for (int axis = 0; axis < side->rank; axis++) {
        Subscript *subscript = &side->section.subscripts[side->dimensions[axis]];
        if (subscript->indices.count == 1)
            subscript->kind = SUBSCRIPT_SINGLE;
        else
            side->dimensions[kept++] = side->dimensions[axis];
    }
    side->rank = kept;
}

/* Older C programs wrote [lower:upper], which now means a base and a length. */
static bool would_match_as_bounds(Triplet a, Triplet b) {
    return a.count >= a.first && a.count - a.first == b.count - b.first;
}

static void require_same_shape(Side *to, Side *from) {
    const char *to_name = to->section.object->name, *from_name = from->section.object->name;
    int to_rank = to->rank, from_rank = from->rank;
    if (to_rank != from_rank) {
        drop_axes_of_one(to);
        drop_axes_of_one(from);
    }
    if (to->rank != from->rank)
        stop("the sections have unequal ranks: %d for '%s' and %d for '%s'", to_rank, to_name, from_rank, from_name);
    for (int axis = 0; axis < to->rank; axis++) {
        Triplet a = axis_indices(to, axis), b = axis_indices(from, axis);
        if (a.count != b.count)
            stop("the sections have unequal lengths: %lld for '%s' and %lld for '%s'%s", a.count, to_name, b.count,
                 from_name,
                 to->section.has_lengths && would_match_as_bounds(a, b)
                     ? "; in brackets a section is base:length, not lower:upper"
                     : "");
    }
}

static bool may_overlap(const Object *a, const Object *b) {
    uintptr_t a_start = (uintptr_t)a->address, b_start = (uintptr_t)b->address;
    const Object *earlier = a_start < b_start ? a : b;
    Word bytes = array_layout(earlier, object_own_node(earlier)).count * earlier->type.size;
    return (a_start < b_start ? b_start - a_start : a_start - b_start) < (uintptr_t)bytes;
}

static void move(const Side *to, const Side *from, Word flags, Word id) {
    Object *target = to->section.object, *source = from->section.object;
    exchange_run(&(Exchange){.name = "gmove",
                             .plan = gmove_plan(to, from, flags),
                             .to = storage_of_array(target, flags & ACCC_XMP_ON_DEVICE),
                             .from = storage_of_array(source, flags & ACCC_XMP_SOURCE_ON_DEVICE),
                             .may_overlap = may_overlap(target, source)},
                 flags, id);
    executing_group()->gmoves++;
}

/* Every executing node gets the value once, and then repeats it. */
static void fill(const Side *to, const Side *from, Word flags, Word id) {
    const Object *source = from->section.object;
    Object *value = array_temporary(source->name, NULL, 0, NULL, source->type);
    Side repeated = side_of(value, NULL);
    move(&repeated, from, flags & (ACCC_XMP_IN | ACCC_XMP_SOURCE_ON_DEVICE), 0);
    while (repeated.rank < to->rank)
        repeated.dimensions[repeated.rank++] = NO_AXIS;
    move(to, &repeated, flags & ~ACCC_XMP_SOURCE_ON_DEVICE, id);
    accc_xmp_release(value);
}

void gmove(Side to, Side from, Word flags, Word id) {
    if (from.rank == 0 && to.rank > 0) {
        fill(&to, &from, flags, id);
        return;
    }
    require_same_shape(&to, &from);
    move(&to, &from, flags, id);
}

void gmove_whole(Object *to, Object *from) {
    gmove(side_of(to, NULL), side_of(from, NULL), 0, 0);
}

void accc_xmp_gmove(Object *to, const Word *to_section, Object *from, const Word *from_section, Word flags, Word id) {
    Side target = side_of(to, to_section), source = side_of(from, from_section);
    residence_fetch_section(&source.section);
    residence_prepare(to);
    gmove(target, source, array_is_split(to) || array_is_split(from) ? flags & ~ACCC_XMP_ASYNC : flags, id);
    residence_store_section(&target.section);
}
