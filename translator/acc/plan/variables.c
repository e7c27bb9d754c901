/* The items that put a region's variables on the device where no clause does. */
#include "translator/acc/access.h"
#include "translator/acc/fortran_paths.h"
#include "translator/acc/lifetimes.h"
#include "translator/acc/plan/planner.h"

typedef struct Variable {
    const Capture *capture;
    const Use *use;
    NamingList visible;
    bool has_member_clause;
} Variable;

/* The item of the nearest clause in this function that maps the variable or elements of it. */
static Item *clause_item(const Planner *planner, const Variable *variable) {
    bool is_pointer = variable->capture->kind != CAPTURE_OBJECT && variable->use->variable->type->kind == TYPE_POINTER;
    bool is_firstprivate = variable->capture->kind == CAPTURE_FIRSTPRIVATE_DATA;
    LIST_FOR (naming, variable->visible) {
        Item *item = map_get(&planner->item_of_naming, naming);
        if (!item || !naming->construct->function || item->range.holder->kind != NODE_VAR ||
            range_is_behind_pointer(&item->range) != is_pointer)
            continue;
        if (is_firstprivate ? item->action == ACTION_FIRSTPRIVATE
                            : clause_maps(naming->clause) && item->action != ACTION_LINK)
            return item;
    }
    return NULL;
}

static bool has_member_clause(const Planner *planner, NamingList visible) {
    LIST_FOR (naming, visible)
        if (range_of_naming(planner->acc->outline, naming).holder->kind != NODE_VAR)
            return true;
    return false;
}

static Item *add_implicit_copy(Planner *planner, const Variable *variable, Range range, bool may_change) {
    bool is_aggregate = range.dimensions.count > 0 || !type_is_scalar(range.element);
    bool must_be_present = is_aggregate && !variable->use->reduction && !variable->has_member_clause &&
                           default_is(planner->plan->construct, "present");
    Item *item = add_implicit_item(planner, must_be_present ? ACTION_PRESENT : ACTION_COPY, range);
    item->flags[FLAG_NEVER_WRITTEN] |= !may_change;
    return item;
}

static bool has_known_size(const Type *type) {
    return type_size(type) >= 0 || type_is_variable_size(type) ||
           (type->kind == TYPE_RECORD && type->record->is_complete);
}

static Item *add_object(Planner *planner, const Variable *variable) {
    const Use *use = variable->use;
    const Type *type = use->variable->type;
    if (!has_known_size(type) && !acc_is_fortran(planner->acc))
        return NULL;
    bool may_change = variable->capture->is_written || (address_may_escape(planner->acc->lifetimes, use->variable) &&
                                                        planner->plan->region->uses->has_stray_stores);
    Item *item = add_implicit_copy(planner, variable, range_of_reference(planner->arena, use->whole.path), may_change);
    if (type->kind == TYPE_RECORD)
        flag_record(planner, item, use, variable->visible);
    return item;
}

static bool is_unknown_on_host(const Node *node, const void *uses) {
    if (node->kind != NODE_VAR || node->symbol->kind != SYMBOL_VARIABLE)
        return false;
    const Use *use = use_of(uses, node->symbol);
    return !use || use->whole.is_written;
}

static Item *add_reduced_section(Planner *planner, const Naming *reduction) {
    if (reduction->construct != planner->plan->construct &&
        node_search(reduction->reference, is_unknown_on_host, planner->plan->region->uses))
        return NULL;
    Item *item = add_item(planner, ACTION_COPY, range_of_naming(planner->acc->outline, reduction));
    item->naming = reduction;
    return item;
}

static bool has_open_end(const Record *record) {
    const Type *last = record->members.count ? record->members.items[record->members.count - 1]->type : NULL;
    return last && last->kind == TYPE_ARRAY && last->length <= 1;
}

/* With a clause on one of its members, the pointer may also be passed on or tested. */
static bool points_to_one_record(const Variable *variable) {
    const PathUse *pointer = &variable->use->whole;
    const Type *target = variable->use->variable->type->base;
    if (target->kind != TYPE_RECORD || !target->record->is_complete || pointer->is_written)
        return false;
    if (variable->has_member_clause)
        return pointer->selections == pointer->dereferences;
    return pointer->selections == pointer->mentions && !has_open_end(target->record);
}

static Item *add_target(Planner *planner, const Variable *variable) {
    const Use *use = variable->use;
    const Node *pointer = use->whole.path;
    bool may_change = target_may_change(&use->whole);
    if (use->reduction)
        return add_reduced_section(planner, use->reduction);
    if (parameter_array(use->variable))
        return add_implicit_copy(planner, variable, range_of_variable(planner->arena, pointer),
                                 may_change || planner->plan->region->uses->has_stray_stores);
    /* It may be a temporary, whose first value points nowhere. */
    if (use->is_assigned)
        return add_implicit_item(planner, ACTION_NO_CREATE, range_of_target(pointer));
    /* Its section is left to the region's footprint. */
    if (!points_to_one_record(variable))
        return NULL;
    Item *item = add_implicit_copy(planner, variable, range_of_first_element(planner->arena, pointer), may_change);
    flag_record(planner, item, use, variable->visible);
    return item;
}

static Item *plan_c_variable(Planner *planner, const Variable *variable, Item *item) {
    if (!item || !naming_is_certain(planner, item->naming)) {
        Item *implicit =
            variable->capture->kind == CAPTURE_OBJECT ? add_object(planner, variable) : add_target(planner, variable);
        item = implicit ? implicit : item;
    }
    plan_member_pointers(planner, variable->use, variable->visible);
    plan_flexible_members(planner, variable->visible);
    return item;
}

/* Fortran's host code keeps no items, so one of the whole array has to find what an enclosing construct has mapped. */
static Item *plan_fortran_variable(Planner *planner, const Variable *variable, Item *item) {
    const Naming *path = find_path_namings(planner->plan->construct, variable->use->variable).itself;
    item = path ? map_get(&planner->item_of_naming, path) : item;
    if (item && item->plan == planner->plan && clause_maps(item->naming->clause))
        return item;
    Item *implicit = add_object(planner, variable);
    if (item && item->action == ACTION_NO_CREATE)
        implicit->action = ACTION_NO_CREATE;
    return implicit;
}

const Item *plan_variable(Planner *planner, const Capture *capture) {
    Plan *plan = planner->plan;
    Variable variable = {capture, use_of(plan->region->uses, capture->symbol),
                         visible_namings(planner->acc->outline, plan->construct, capture->symbol), false};
    variable.has_member_clause = has_member_clause(planner, variable.visible);
    Item *item = clause_item(planner, &variable);
    if (capture->kind == CAPTURE_READ_ONLY || capture->kind == CAPTURE_FIRSTPRIVATE_DATA)
        return item;
    item = (acc_is_fortran(planner->acc) ? plan_fortran_variable : plan_c_variable)(planner, &variable, item);
    const Naming *reduction = variable.use->reduction;
    if (item && item->plan == plan && item->action == ACTION_COPY && reduction &&
        reduction->construct == plan->construct)
        item->flags[FLAG_REDUCED] = plan->region->kind == REGION_PARALLEL && type_is_arithmetic(capture->symbol->type);
    return item;
}
