/* Decides whether the iterations of a counted loop are independent, once each has its own copy of what it uses as a
 * temporary and of what it only accumulates into. */
#include "translator/analysis/flow.h"
#include "translator/analysis/reduction_form.h"
#include "translator/optimize/parallel/parallelising.h"

typedef struct Inquiry {
    Version *version;
    Arena *arena;
    IrStmt *loop;
    Stretch stretch;
    Order order;
    bool is_permuted;
    Remedies *remedies;
    const char *hint; /* For the message. */
} Inquiry;

static bool has_store(const Group *group) {
    LIST_FOR (access, group->accesses)
        if (access->is_store)
            return true;
    return false;
}

/* A pointer that was made before the loop would still lead to the original. */
static bool is_pointed_to_from_outside(const Inquiry *inquiry, const IrVar *variable) {
    if (!variable->is_pointed_to)
        return false;
    Usage outside = usage_outside_body(inquiry->arena, inquiry->version->region->body, inquiry->loop);
    return uses_of(&outside, variable) & USE_ADDRESS;
}

static bool follow_clauses(Inquiry *inquiry, IrVar *variable) {
    const IrWrittenLoop *written = &inquiry->loop->loop->written;
    Remedies *remedies = inquiry->remedies;
    if (is_pointed_to_from_outside(inquiry, variable))
        return false;
    LIST_FOR (declared, written->privates) {
        if (declared == variable) {
            LIST_PUSH(inquiry->arena, remedies->privates,
                      ((Private){{.object = variable}, LAST_VALUE_UNUSED, true, NULL}));
            return true;
        }
    }
    LIST_FOR (declared, written->reductions) {
        if (declared->accumulator == variable) {
            LIST_PUSH(inquiry->arena, remedies->reductions,
                      ((Reduced){ir_variable(inquiry->stretch.b, variable), declared->operation, TOUCH_ALWAYS, true}));
            return true;
        }
    }
    return false;
}

static bool is_plain_variable(const Inquiry *inquiry, const IrVar *variable) {
    return variable->type->kind != IR_ARRAY && !variable->length && !variable->is_pointed_to &&
           !(uses_of(&inquiry->stretch.effects.usage, variable) & USE_ATOMIC);
}

static bool is_temporary(const Inquiry *inquiry, const IrVar *variable) {
    return is_plain_variable(inquiry, variable) && !is_read_before_set(inquiry->arena, inquiry->loop->body, variable);
}

static bool privatise_temporary(Inquiry *inquiry, IrVar *variable) {
    if (!is_temporary(inquiry, variable))
        return false;
    bool is_live = is_needed_after(inquiry->version, inquiry->loop, variable);
    if (is_live && !has_value_of_last_iteration(&inquiry->stretch.effects, inquiry->loop->body, variable))
        return false;
    LIST_PUSH(
        inquiry->arena, inquiry->remedies->privates,
        ((Private){{.object = variable}, is_live ? LAST_VALUE_OF_LAST_ITERATION : LAST_VALUE_UNUSED, true, NULL}));
    return true;
}

static bool privatise_with_last_store(Inquiry *inquiry, IrVar *variable) {
    if (!variable || inquiry->is_permuted || !is_temporary(inquiry, variable) || variable->type->size > 8 ||
        !(ir_is_integer(variable->type) || ir_is_float(variable->type)))
        return false;
    LIST_PUSH(inquiry->arena, inquiry->remedies->privates,
              ((Private){{.object = variable}, LAST_VALUE_OF_LAST_STORE, true, NULL}));
    return true;
}

static bool privatise_array(Inquiry *inquiry, const Group *group) {
    const IrVar *object = group->base.object;
    bool is_live = !object || is_needed_after(inquiry->version, inquiry->loop, object);
    Private copy = {.base = group->base, .last_value = is_live ? LAST_VALUE_OF_LAST_ITERATION : LAST_VALUE_UNUSED};
    if (inquiry->is_permuted || (object && is_pointed_to_from_outside(inquiry, object)) ||
        !can_copy_array(inquiry->version, inquiry->loop, group, &copy))
        return false;
    Stretch iteration = inquiry->stretch;
    iteration.forecast = NULL;
    iteration.outside = group->accesses.items[0]->scope;
    while (iteration.outside->dimension != inquiry->order.first)
        iteration.outside = iteration.outside->outer;
    bool has_load = false;
    LIST_FOR (access, group->accesses) {
        if (!access->is_store && !is_stored_before(&iteration, group->accesses, access_index))
            return false;
        has_load |= !access->is_store;
    }
    if (has_load)
        LIST_PUSH(inquiry->arena, inquiry->remedies->privates, copy);
    return has_load;
}

static bool may_reorder(Inquiry *inquiry, const IrExpr *place, int operation) {
    bool rounds = ir_is_float(place->type) && (operation == REDUCTION_ADD || operation == REDUCTION_MULTIPLY);
    if (!rounds || (inquiry->loop->loop->levels_are_hints && may_optimise(inquiry->version->translation, "reorder")))
        return true;
    inquiry->hint = "; a reduction clause would allow its terms to be reordered";
    return false;
}

static IrTouch touch_of(const Inquiry *inquiry, const IrExpr *place, const Group *updates) {
    if (place->kind == IR_VARIABLE)
        return TOUCH_ALWAYS;
    LIST_FOR (access, updates->accesses)
        if (access->scope->dimension == inquiry->order.first)
            return TOUCH_IF_LOOP_RUNS;
    return TOUCH_IF_CHANGED;
}

/* Takes out of `rest` the accesses to a place that the loop only accumulates into, if there is one. */
static bool take_reduction(Inquiry *inquiry, const Group *whole, Group *rest, IrExpr *place) {
    int operation = is_unchanged_by(&inquiry->stretch.effects, ir_address(inquiry->stretch.b, place))
                        ? reduction_in_block(inquiry->loop->body, place)
                        : NO_OPERATION;
    if (operation == NO_OPERATION || !may_reorder(inquiry, place, operation))
        return false;
    Group updates = {.base = whole->base}, others = updates, left = updates;
    LIST_FOR (access, whole->accesses) {
        Group *part = ir_same_expression(access->place, place) ? &updates : &others;
        LIST_PUSH(inquiry->arena, part->accesses, access);
    }
    if (find_crossing(inquiry->version, &inquiry->stretch, &updates, &others, (Order){IN_ANY_ITERATIONS, NULL, NULL})
            .first)
        return false;
    LIST_FOR (access, rest->accesses)
        if (!ir_same_expression(access->place, place))
            LIST_PUSH(inquiry->arena, left.accesses, access);
    *rest = left;
    LIST_PUSH(inquiry->arena, inquiry->remedies->reductions,
              ((Reduced){place, (ReductionOperator)operation, touch_of(inquiry, place, &updates), false}));
    return true;
}

static bool reduce_whole_array(Inquiry *inquiry, const Group *group) {
    Reduced histogram;
    if (inquiry->is_permuted || !find_histogram(inquiry->version, &inquiry->stretch, group, &histogram) ||
        !may_reorder(inquiry, group->accesses.items[0]->place, (int)histogram.operation))
        return false;
    LIST_PUSH(inquiry->arena, inquiry->remedies->reductions, histogram);
    return true;
}

static bool holds_access(const Group *group, const Access *wanted) {
    LIST_FOR (access, group->accesses)
        if (access == wanted)
            return true;
    return false;
}

static Crossing examine_group(Inquiry *inquiry, Group *group) {
    Version *version = inquiry->version;
    IrVar *variable = group->base.object;
    if (!group->accesses.items[0]->place)
        return find_crossing(version, &inquiry->stretch, group, group, inquiry->order);
    group->is_replaced =
        variable && (follow_clauses(inquiry, variable) || (has_store(group) && privatise_temporary(inquiry, variable)));
    if (group->is_replaced || !has_store(group))
        return (Crossing){0};
    Mark mark = mark_of(version);
    int reductions = inquiry->remedies->reductions.count;
    Group rest = *group;
    LIST_FOR (access, group->accesses)
        if (access->is_store && holds_access(&rest, access))
            group->is_replaced |= take_reduction(inquiry, group, &rest, access->place);
    Crossing crossing = find_crossing(version, &inquiry->stretch, &rest, &rest, inquiry->order);
    if (!crossing.first)
        return crossing;
    go_back_to(version, mark);
    inquiry->remedies->reductions.count = reductions;
    group->is_replaced = privatise_with_last_store(inquiry, variable) || privatise_array(inquiry, group) ||
                         reduce_whole_array(inquiry, group);
    return group->is_replaced ? (Crossing){0} : crossing;
}

static Crossing examine_groups(Inquiry *inquiry, GroupList groups) {
    LIST_FOR (group, groups) {
        inquiry->hint = "";
        Crossing crossing = examine_group(inquiry, group);
        if (crossing.first)
            return crossing;
    }
    inquiry->hint = "";
    LIST_FOR (group, groups) {
        for (int i = 0; i < group_index; i++) {
            Crossing crossing =
                find_crossing(inquiry->version, &inquiry->stretch, groups.items[i], group, inquiry->order);
            if (crossing.first)
                return crossing;
        }
    }
    return (Crossing){0};
}

const char *find_obstacle(Version *version, IrStmt *loop, const Scope *outside, bool is_permuted, Remedies *remedies) {
    Arena *arena = version->translation->arena;
    const IrDimension *dimension = loop->loop->dimensions.items[0];
    Inquiry inquiry = {.version = version,
                       .arena = arena,
                       .loop = loop,
                       .stretch = stretch_of(version, loop, outside),
                       .order = {IN_OTHER_ITERATIONS, dimension, dimension},
                       .is_permuted = is_permuted,
                       .remedies = remedies};
    *remedies = (Remedies){0};
    Mark mark = mark_of(version);
    AccessList accesses = accesses_in_block(arena, loop->body, scope_in_loop(arena, outside, loop->loop));
    Crossing crossing = examine_groups(&inquiry, group_accesses(arena, accesses, &inquiry.stretch.effects.usage));
    if (!crossing.first)
        return NULL;
    go_back_to(version, mark);
    return arena_format(arena, "%s%s", describe_crossing(arena, crossing), inquiry.hint);
}
