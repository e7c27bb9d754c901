/* Finds the stages that a tile gains from without being told. Only elements that it is sure to read are loaded. */
#include "translator/optimize/staging/plan.h"

#include <math.h>

/* A stage for a tile must serve this many reads with each element. */
static const double LEAST_REUSE = 1.5;

/* A read joins a stage if that takes no more room than a stage of its own. */
static bool join_stage(Stage *stage, const Site *site) {
    IrBuilder b = stage->survey->b;
    Read read = {.site = site};
    int64_t rest;
    if (!ir_same_type(stage->type, site->touch.place->type) ||
        !find_coordinates(b, &stage->box, site, false, &read.coordinates, &rest) || rest)
        return false;
    Box empty = {0};
    LIST_FOR (axis, stage->box.axes)
        LIST_PUSH(b.module->arena, empty.axes, ((Axis){axis.stride, {UNBOUNDED, -UNBOUNDED}}));
    Box alone = box_grown(b, &empty, site->route, read.coordinates);
    Box grown = box_grown(b, &stage->box, site->route, read.coordinates);
    if (isinf(box_volume(&grown)) || box_volume(&grown) > box_volume(&stage->box) + box_volume(&alone))
        return false;
    Patch patch = patch_of(stage, &read, stage->patches.items, stage->patches.count);
    if (!patch.sweep || !patch.sweep->is_exact)
        return false;
    stage->box = grown;
    add_patch(stage, patch);
    add_read(stage, read);
    return true;
}

static bool moves_with(const Site *site, const Counter *counter) {
    LIST_FOR (term, site->offset)
        LIST_FOR (atom, term.atoms)
            if (ir_same_expression(atom, counter->position))
                return true;
    return false;
}

/* What an iteration reads twice it keeps in a register anyway. */
static double distinct_reads(const Stage *stage) {
    IrBuilder b = stage->survey->b;
    double total = 0;
    LIST_FOR (read, stage->reads) {
        CounterList counters = counters_on(b, read->site->route);
        double count = 1;
        LIST_FOR (counter, counters)
            if (counter->limit || moves_with(read->site, counter))
                count *= (double)bounds_of(b, expanded_of(b, counter->position), counters).high + 1;
        for (int i = 0; i < read_index; i++)
            count = expanded_equals(b, stage->reads.items[i]->site->offset, read->site->offset) ? 0 : count;
        total += count;
    }
    return total;
}

static bool is_transposed(const Stage *stage) {
    if (!is_read_across_lanes(stage))
        return false;
    Axis row = stage->box.axes.items[stage->box.axes.count - 1];
    return axis_length(row) > 1 &&
           (!expanded_is_number(row.stride) || expanded_constant(row.stride) <= 2 * stage->type->size);
}

static const char *name_of(IrExpr *base) {
    while (base->kind != IR_VARIABLE && base->kind != IR_FIELD && base->operand_count)
        base = base->operands[0];
    return base->kind == IR_FIELD ? base->field->name : base->kind == IR_VARIABLE ? base->variable->name : "data";
}

static StageList group_reads(const Plan *plan, const Survey *survey, const Lifetime *lifetime) {
    StageList groups = {0};
    LIST_FOR (site, survey->reads) {
        if (is_claimed(plan, site) || is_written(survey, lifetime, site->touch.base) ||
            !can_outlive_stores(survey, lifetime, site) || ir_place_root(site->touch.place))
            continue;
        bool has_joined = false;
        LIST_FOR (group, groups)
            has_joined = has_joined || join_stage(group, site);
        Box box;
        if (has_joined || !box_around(survey, site, &box) || !box.axes.count)
            continue;
        Stage *group = new_stage(survey, site->touch.place->type, box);
        if (join_stage(group, site))
            LIST_PUSH(survey->b.module->arena, groups, group);
    }
    return groups;
}

void plan_reused_reads(Plan *plan, const Survey *survey, const Tiling *tiling, const Lifetime *lifetime,
                       StageList *stages) {
    Arena *arena = survey->b.module->arena;
    StageList groups = group_reads(plan, survey, lifetime);
    LIST_FOR (stage, groups) {
        bool is_reused = distinct_reads(stage) >= LEAST_REUSE * box_volume(&stage->box);
        if (!is_reused && !is_transposed(stage))
            continue;
        const char *name = name_of(stage->box.base);
        if (footprint_of(stage) > plan->bytes_left || stage->patches.count > MOST_PATCHES) {
            add_note(plan, arena, tiling->loop, "tile: '%s' is not staged: %s", name,
                     stage->patches.count > MOST_PATCHES ? "its reads are under too many different conditions"
                                                         : describe_shortage(arena, plan, footprint_of(stage)));
            continue;
        }
        accept_stage(plan, stage, lifetime, stages);
        add_note(plan, arena, tiling->loop,
                 "tile: '%s' is %s, so it is staged in %.0f bytes of local memory, as %s elements%s", name,
                 is_reused ? "read by several iterations" : "read across the lanes", stage_bytes(stage),
                 describe_shape(arena, stage), describe_checks(arena, (StageList){&stage, 1, 1}));
    }
}
