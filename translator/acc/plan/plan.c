/* The items that clauses ask for, and the arguments of regions. */
#include "translator/acc/plan/planner.h"

#include <string.h>

/* ACTION_COUNT for a clause that makes no item. */
static ItemAction action_of(const Clause *clause) {
    switch (clause->kind) {
    case CLAUSE_COPY:
        return ACTION_COPY;
    case CLAUSE_COPYIN:
        return ACTION_COPYIN;
    case CLAUSE_COPYOUT:
        return ACTION_COPYOUT;
    case CLAUSE_CREATE:
    case CLAUSE_DEVICE_RESIDENT:
        return ACTION_CREATE;
    case CLAUSE_PRESENT:
    case CLAUSE_USE_DEVICE:
        return ACTION_PRESENT;
    case CLAUSE_NO_CREATE:
        return ACTION_NO_CREATE;
    case CLAUSE_DELETE:
        return ACTION_DELETE;
    case CLAUSE_ATTACH:
        return ACTION_ATTACH;
    case CLAUSE_DETACH:
        return ACTION_DETACH;
    case CLAUSE_DEVICE:
        return ACTION_UPDATE_DEVICE;
    case CLAUSE_HOST:
        return ACTION_UPDATE_SELF;
    case CLAUSE_LINK:
        return ACTION_LINK;
    default:
        return ACTION_COUNT;
    }
}

Item *add_item(Planner *planner, ItemAction action, Range range) {
    Item *item = ARENA_NEW(planner->arena, Item);
    *item = (Item){planner->plan, planner->plan->items.count, .action = action, .range = range};
    /* While a data construct lasts, what a pointer to const points to may well be changed by other means. */
    item->flags[FLAG_NEVER_WRITTEN] =
        type_is_const(range.element) && (planner->plan->region || !range_is_behind_pointer(&range));
    LIST_PUSH(planner->arena, planner->plan->items, item);
    return item;
}

Item *add_implicit_item(Planner *planner, ItemAction action, Range range) {
    Item *item = add_item(planner, action, range);
    item->flags[FLAG_IMPLICIT] = true;
    return item;
}

bool naming_is_certain(const Planner *planner, const Naming *naming) {
    return naming->construct == planner->plan->construct || !directive_find(naming->construct->directive, CLAUSE_IF);
}

/* A local pointer that no clause maps cannot be present, and taking its address would slow the host code down. */
static bool gives_pointer(const Planner *planner, const Item *item) {
    if (item->action == ACTION_ATTACH || item->action == ACTION_DETACH)
        return true;
    DirectiveKind kind = planner->plan->construct->directive->kind;
    const Node *holder = item->range.holder;
    if (!range_is_behind_pointer(&item->range) || kind == DIRECTIVE_UPDATE || kind == DIRECTIVE_HOST_DATA)
        return false;
    return holder->kind != NODE_VAR || holder->symbol->is_file_scope ||
           map_get(&planner->acc->outline->mapped_variables, holder->symbol);
}

static Item *add_named_item(Planner *planner, const Naming *naming, ItemAction action) {
    Item *item = add_item(planner, action, range_of_naming(planner->acc->outline, naming));
    item->naming = naming;
    map_put(planner->arena, &planner->item_of_naming, naming, item);
    return item;
}

static bool is_sized_elsewhere(const Naming *naming) {
    const Type *type = naming->reference->type;
    return naming->reference->kind == NODE_VAR && type_size(type) < 0 && !type_is_variable_size(type) &&
           naming->construct->directive->kind == DIRECTIVE_DECLARE;
}

static void add_clause_items(Planner *planner) {
    const Construct *construct = planner->plan->construct;
    LIST_FOR (naming, construct->namings) {
        ItemAction action = action_of(naming->clause);
        if (action == ACTION_COUNT || (is_sized_elsewhere(naming) && !acc_is_fortran(planner->acc)))
            continue;
        Item *item = add_named_item(planner, naming, action);
        item->gives_pointer = gives_pointer(planner, item);
        item->flags[FLAG_ZERO] = naming->clause->modifiers & MODIFIER_ZERO;
        item->flags[FLAG_IF_PRESENT] = directive_find(construct->directive, CLAUSE_IF_PRESENT);
        item->flags[FLAG_FINALIZE] = directive_find(construct->directive, CLAUSE_FINALIZE);
    }
}

static void add_firstprivate_items(Planner *planner) {
    Plan *plan = planner->plan;
    LIST_FOR (capture, plan->region->captures) {
        NamingList namings = namings_of(plan->construct, capture->symbol);
        LIST_FOR (naming, namings)
            if (capture->kind == CAPTURE_FIRSTPRIVATE_DATA && naming->reference == capture->reference)
                add_named_item(planner, naming, ACTION_FIRSTPRIVATE);
    }
    plan->local_item_count = plan->items.count;
}

static Passing passing_of(const Capture *capture) {
    switch (capture->kind) {
    case CAPTURE_POINTER:
        return PASS_BY_POINTER;
    case CAPTURE_DEVICE_POINTER:
        return PASS_BY_DEVICE_POINTER;
    case CAPTURE_READ_ONLY:
        return PASS_BY_VALUE_UNLESS_PRESENT;
    case CAPTURE_FIRSTPRIVATE_DATA:
        return capture->symbol->type->kind == TYPE_POINTER ? PASS_BY_POINTER : PASS_BY_OBJECT;
    case CAPTURE_OBJECT:
        return PASS_BY_OBJECT;
    default:
        return PASS_BY_VALUE;
    }
}

static bool is_on_device_already(const Planner *planner, const Capture *capture) {
    /* Fortran's host code goes on naming the host's copy of a component, which the runtime then looks up. */
    if (capture->kind != CAPTURE_OBJECT || strchr(symbol_title(capture->symbol), '%'))
        return false;
    NamingList visible = visible_namings(planner->acc->outline, planner->plan->construct, capture->symbol);
    LIST_FOR (naming, visible)
        if ((naming->clause->kind == CLAUSE_USE_DEVICE || naming->clause->kind == CLAUSE_DEVICEPTR) &&
            range_of_naming(planner->acc->outline, naming).holder->kind == NODE_VAR)
            return true;
    return false;
}

static void add_argument(Planner *planner, const Capture *capture) {
    Plan *plan = planner->plan;
    Argument argument = {capture, use_of(plan->region->uses, capture->symbol)->whole.path, passing_of(capture), NULL};
    if (is_on_device_already(planner, capture))
        argument.passing = PASS_BY_DEVICE_POINTER;
    else if (argument.passing != PASS_BY_VALUE && argument.passing != PASS_BY_DEVICE_POINTER)
        argument.item = plan_variable(planner, capture);
    LIST_PUSH(planner->arena, plan->arguments, argument);
}

/* In Fortran's tree, whatever host code holds is static, whatever its lifetime. */
static bool is_static(const Planner *planner, const Symbol *variable) {
    return !variable->is_thread_local &&
           (variable->is_file_scope || (variable->storage == STORAGE_STATIC && !acc_is_fortran(planner->acc)));
}

/* In a function, space for static data is made once. Clauses that copy do so at each call. */
static bool lasts_for_program(const Planner *planner) {
    LIST_FOR (item, planner->plan->items) {
        bool only_makes_space = item->action == ACTION_CREATE || item->action == ACTION_LINK;
        if (planner->plan->construct->function && !(only_makes_space && item->naming->reference->kind == NODE_VAR &&
                                                    is_static(planner, item->naming->variable)))
            return false;
    }
    return true;
}

static void plan_directive(Planner *planner) {
    Plan *plan = planner->plan;
    if (plan->region)
        add_firstprivate_items(planner);
    add_clause_items(planner);
    if (!planner->acc->is_checked)
        plan_read_copyouts(planner);
    DirectiveKind kind = plan->construct->directive->kind;
    if (kind == DIRECTIVE_DECLARE)
        plan->lasts_for_program = lasts_for_program(planner);
    if (kind == DIRECTIVE_DATA || kind == DIRECTIVE_ENTER_DATA)
        plan_whole_records(planner);
    if (!plan->region)
        return;
    LIST_FOR (capture, plan->region->captures)
        if (capture->argument >= 0)
            add_argument(planner, capture);
    plan_footprint(planner);
}

const Plan *plan_directives(const AccUnit *acc, StringList disabled) {
    Planner planner = {.acc = acc, .disabled = disabled, .arena = acc->unit->arena};
    Plan *plans = arena_alloc(planner.arena, (size_t)(acc->outline->constructs.count + 1) * sizeof(Plan));
    LIST_FOR (region, acc->regions)
        plans[construct_of(acc->outline, region->node)->index].region = region;
    LIST_FOR (construct, acc->outline->constructs) {
        planner.plan = &plans[construct->index];
        planner.plan->construct = construct;
        plan_directive(&planner);
    }
    return plans;
}
