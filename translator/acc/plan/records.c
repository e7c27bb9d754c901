/* A kernel reaches all members of a struct from one address, so they must lie in one block of device memory even
 * where clauses name them one by one. */
#include "translator/acc/access.h"
#include "translator/acc/plan/planner.h"

/* The member of the variable's own struct that a path selects, or NULL if the path goes on from there. */
static const Member *top_member(const Node *path) {
    const Node *pointer = arrow_pointer(path);
    return path->kind == NODE_MEMBER && (pointer ? pointer : path->kids[0])->kind == NODE_VAR ? path->member : NULL;
}

static bool uses_several_members(const Use *use) {
    int count = 0;
    LIST_FOR (member, use->members)
        count += top_member(member->path) != NULL;
    return count > 1 || use->whole.mentions > use->whole.selections;
}

/* The member of the variable's own struct that a range is all or part of, or NULL. */
static const Member *member_around(const Range *range) {
    if (range_is_behind_pointer(range))
        return NULL;
    for (const Node *part = range->holder; part->kind != NODE_VAR && !followed_pointer(part); part = part->kids[0])
        if (top_member(part))
            return part->member;
    return NULL;
}

static const Member *mapped_member(const Item *item) {
    return item->naming && !clause_only_finds(item->naming->clause) ? member_around(&item->range) : NULL;
}

static bool is_named(const Planner *planner, NamingList visible, const Member *member) {
    LIST_FOR (naming, visible) {
        Range range = range_of_naming(planner->acc->outline, naming);
        if (clause_maps(naming->clause) && naming->clause->kind != CLAUSE_NO_CREATE &&
            naming_is_certain(planner, naming) && member_around(&range) == member && top_member(range.holder))
            return true;
    }
    return false;
}

void flag_record(const Planner *planner, Item *item, const Use *use, NamingList visible) {
    item->flags[FLAG_DERIVED_TYPE] = true;
    item->flags[FLAG_WHOLE] = uses_several_members(use);
    bool are_all_named = item->flags[FLAG_WHOLE] && use->whole.mentions == use->whole.selections;
    LIST_FOR (member, use->members)
        are_all_named &= !top_member(member->path) || is_named(planner, visible, member->path->member);
    item->flags[FLAG_REST_UNUSED] = are_all_named;
}

static bool maps_member(const Plan *plan, const Symbol *variable, const Member *member) {
    LIST_FOR (item, plan->items)
        if (mapped_member(item) == member && item->naming->variable == variable)
            return true;
    return false;
}

/* The other members are copied once, when the construct starts, so nothing may change them while it lasts. */
static bool other_members_are_steady(const Plan *plan, const Use *use) {
    LIST_FOR (member, use->members) {
        const Member *top = top_member(member->path);
        if (top && member->is_written && !maps_member(plan, use->variable, top))
            return false;
    }
    return use->whole.mentions == use->whole.selections;
}

static Range range_of_record(const Planner *planner, const Node *variable) {
    return variable->type->kind == TYPE_RECORD ? range_of_reference(planner->arena, variable)
                                               : range_of_first_element(planner->arena, variable);
}

static void widen_to_whole_records(Planner *planner) {
    const Plan *plan = planner->plan;
    const Uses *uses = NULL;
    Map seen = {0};
    LIST_FOR (item, plan->items) {
        if (!mapped_member(item) || map_get(&seen, item->naming->variable))
            continue;
        map_put(planner->arena, &seen, item->naming->variable, item);
        uses = uses ? uses : find_uses(planner->acc->outline, plan->construct);
        const Use *use = use_of(uses, item->naming->variable);
        if (!use || !uses_several_members(use) || !other_members_are_steady(plan, use))
            continue;
        add_implicit_item(planner, ACTION_COPYIN, range_of_record(planner, use->whole.path));
    }
}

/* An array member of length 0 or 1 is the older way to write a flexible one. */
static bool maps_flexible_member(const Item *item) {
    const Node *holder = item->range.holder;
    return item->naming && clause_maps(item->naming->clause) && !clause_only_finds(item->naming->clause) &&
           item->range.dimensions.count > 0 && holder->kind == NODE_MEMBER && holder->type->kind == TYPE_ARRAY &&
           holder->type->length <= 1 && is_path(holder);
}

/* A flexible member only touches its struct, and the runtime joins only what overlaps. */
static void bridge_to(Planner *planner, const Item *member) {
    const Node *record = member->range.holder->kids[0];
    Item *bridge = add_implicit_item(planner, ACTION_CREATE, (Range){.holder = record, .element = record->type});
    bridge->flags[FLAG_WHOLE] = true;
    bridge->extends_over = member;
}

void plan_flexible_members(Planner *planner, NamingList visible) {
    LIST_FOR (naming, visible) {
        const Item *item = map_get(&planner->item_of_naming, naming);
        if (item && maps_flexible_member(item) && naming_is_certain(planner, naming))
            bridge_to(planner, item);
    }
}

static const Node *variable_of(const Node *path) {
    return path->kind == NODE_VAR ? path : variable_of(path->kids[0]);
}

/* A Fortran component that is a pointer or allocatable has its data elsewhere. */
static bool maps_part_of_record(const Planner *planner, const Item *item) {
    const Member *member = mapped_member(item);
    if (!member || !clause_maps(item->naming->clause))
        return false;
    return !acc_is_fortran(planner->acc) ||
           (!holds_address(member->type) && variable_of(item->range.holder)->type->kind == TYPE_RECORD);
}

/* Other directives may map more members, and a region that uses the rest has the runtime fill the gaps. */
static void reserve_whole_records(Planner *planner) {
    Map seen = {0};
    LIST_FOR (item, planner->plan->items) {
        if (!maps_part_of_record(planner, item) || map_get(&seen, item->naming->variable))
            continue;
        map_put(planner->arena, &seen, item->naming->variable, item);
        add_implicit_item(planner, ACTION_RESERVE, range_of_record(planner, variable_of(item->range.holder)));
    }
}

void plan_whole_records(Planner *planner) {
    const Construct *construct = planner->plan->construct;
    reserve_whole_records(planner);
    if (acc_is_fortran(planner->acc))
        return;
    if (construct->directive->kind == DIRECTIVE_DATA)
        widen_to_whole_records(planner);
    LIST_FOR (item, planner->plan->items)
        if (maps_flexible_member(item) && namings_of(construct, item->naming->variable).count > 1)
            bridge_to(planner, item);
}
