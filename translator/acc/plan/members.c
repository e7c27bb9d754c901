/* Programs name members in clauses and leave the struct around them unmapped. These items supply what they left out.
 *
 *     copy(p->q->a[0:n])   =>   also copy(p->q[0:1]), which attaches p->q; p[0:1] is an item of the variable itself */
#include "translator/acc/access.h"
#include "translator/acc/plan/planner.h"

static void add_guards(Arena *arena, Item *item, const Node *path) {
    if (path->kind == NODE_VAR)
        return;
    add_guards(arena, item, path->kids[0]);
    if (followed_pointer(path))
        LIST_PUSH(arena, item->guards, path->kids[0]);
}

static Item *add_pointer_item(Planner *planner, ItemAction action, Range range) {
    Item *item = add_implicit_item(planner, action, range);
    item->gives_pointer = true;
    add_guards(planner->arena, item, range.holder);
    return item;
}

static bool is_attached_here(const Planner *planner, const Node *pointer) {
    LIST_FOR (item, planner->plan->items)
        if (item->gives_pointer && node_equal(item->range.holder, pointer))
            return true;
    return false;
}

/* The nearest visible operand that is about what a pointer points to, or NULL. */
static const Naming *target_naming(const Planner *planner, NamingList visible, const Node *pointer) {
    LIST_FOR (naming, visible) {
        Range range = range_of_naming(planner->acc->outline, naming);
        if (range_is_behind_pointer(&range) && node_equal(range.holder, pointer))
            return naming;
    }
    return NULL;
}

static bool vouches_for_memory(const Planner *planner, const Naming *naming) {
    return (clause_maps(naming->clause) || naming->clause->kind == CLAUSE_ATTACH) && naming_is_certain(planner, naming);
}

static bool is_known_host_pointer(const Planner *planner, NamingList visible, const Node *pointer) {
    LIST_FOR (naming, visible) {
        if (!vouches_for_memory(planner, naming))
            continue;
        for (const Node *part = naming->reference; part; part = part->kid_count ? part->kids[0] : NULL)
            if (node_equal(part, pointer) && (part != naming->reference || clause_only_finds(naming->clause)))
                return true;
    }
    return false;
}

/* The address of p->q->a takes a load through p, which may be a device pointer or point nowhere. The last pointer on
 * the path is only added to. */
static bool address_is_safe_on_host(const Planner *planner, NamingList visible, const Node *path) {
    bool is_loaded = false;
    for (; path->kind != NODE_VAR; path = path->kids[0]) {
        const Node *pointer = followed_pointer(path);
        if (pointer && is_loaded && !is_known_host_pointer(planner, visible, pointer))
            return false;
        is_loaded |= pointer != NULL;
    }
    return true;
}

/* A pointer that the region assigns is the region's own business: detaching it would undo the assignment. */
static void attach(Planner *planner, const Use *use, NamingList visible, const Node *pointer) {
    const PathUse *used = path_use_of(use, pointer);
    const Naming *naming = target_naming(planner, visible, pointer);
    if (pointer->type->kind != TYPE_POINTER || pointer->type->base->kind == TYPE_FUNCTION ||
        (used && used->is_written) || (naming && naming->clause->kind == CLAUSE_DEVICEPTR) ||
        is_attached_here(planner, pointer) || !address_is_safe_on_host(planner, visible, pointer))
        return;
    add_pointer_item(planner, ACTION_ATTACH, range_of_target(pointer));
}

static void plan_way_to(Planner *planner, const Use *use, NamingList visible, const Node *holder) {
    for (const Node *part = holder; part->kind != NODE_VAR; part = part->kids[0]) {
        const Node *pointer = arrow_pointer(part);
        if (!pointer || pointer->kind == NODE_VAR || !is_path(pointer) || target_naming(planner, visible, pointer) ||
            is_attached_here(planner, pointer))
            continue;
        const PathUse *used = path_use_of(use, pointer);
        Item *item = add_pointer_item(planner, ACTION_COPY, range_of_first_element(planner->arena, pointer));
        item->flags[FLAG_NEVER_WRITTEN] |=
            used ? !target_may_change(used) : !planner->plan->region->uses->calls_functions;
    }
}

void plan_member_pointers(Planner *planner, const Use *use, NamingList visible) {
    LIST_FOR (naming, visible)
        if (vouches_for_memory(planner, naming))
            plan_way_to(planner, use, visible, range_of_naming(planner->acc->outline, naming).holder);
    /* A routine may follow a pointer that the region's own text never mentions. */
    LIST_FOR (naming, visible) {
        Range range = range_of_naming(planner->acc->outline, naming);
        if (range.holder->kind != NODE_VAR && range_is_behind_pointer(&range) && is_path(range.holder))
            attach(planner, use, visible, range.holder);
    }
    LIST_FOR (member, use->members)
        attach(planner, use, visible, member->path);
}
