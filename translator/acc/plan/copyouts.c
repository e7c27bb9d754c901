/* A copyout clause leaves the device's copy undefined at first. Programs that then only read or update it work where
 * memory is shared, and so are common. Copying it in as well is as legal as any other contents, and gives their result.
 */
#include "translator/acc/access.h"
#include "translator/acc/footprint/footprint.h"
#include "translator/acc/plan/planner.h"

static bool may_touch(const Node *node, const void *variable) {
    bool is_call = node->kind == NODE_VAR && node->symbol->kind == SYMBOL_FUNCTION && !node->symbol->is_builtin;
    return is_call || node->kind == NODE_OPAQUE || (node->kind == NODE_VAR && node->symbol == variable);
}

static bool is_zeroed_by(const Construct *construct, const Symbol *variable) {
    NamingList namings = namings_of(construct, variable);
    LIST_FOR (naming, namings)
        if (naming->clause->modifiers & MODIFIER_ZERO)
            return true;
    return false;
}

/* The region that is the first thing in a statement to use the variable, or NULL if something else may be. */
static const Region *first_user(const AccUnit *acc, const Node *statement, const Symbol *variable) {
    if (statement->kind == NODE_FOR)
        return first_user(acc, statement->kids[3], variable);
    for (int i = 0; statement->kind == NODE_BLOCK && i < statement->kid_count; i++)
        if (node_search(statement->kids[i], may_touch, variable))
            return first_user(acc, statement->kids[i], variable);
    LIST_FOR (region, acc->regions)
        if (region->node == statement && !is_zeroed_by(construct_of(acc->outline, statement), variable))
            return region;
    return NULL;
}

static bool is_update(const ArrayUse *use, const Access *write) {
    for (const Access *read = use->accesses.items; read < write; read++)
        if (!read->is_write && read->offset == write->offset && term_implies(write->is_reached, read->is_reached))
            return true;
    return false;
}

/* Returns 0 unless the region reads each element that it uses before it writes it. */
static int line_of_first_read(const Footprint *footprint, const Symbol *variable) {
    LIST_FOR (use, footprint->arrays) {
        if (use->variable != variable || use->escape || use->accesses.count == 0 || footprint->failure)
            continue;
        for (const Access *access = use->accesses.items; access < use->accesses.items + use->accesses.count; access++)
            if (access->is_write && !is_update(use, access))
                return 0;
        return use->accesses.items[0].line;
    }
    return 0;
}

static bool is_only_copied_out(const Planner *planner, const Item *item) {
    /* The reads of a table of pointers are not those of its rows. */
    LIST_FOR (dimension, item->range.dimensions)
        if (dimension->is_indirect)
            return false;
    return item->action == ACTION_COPYOUT && !item->flags[FLAG_ZERO] && item->range.holder->kind == NODE_VAR &&
           visible_namings(planner->acc->outline, planner->plan->construct, item->naming->variable).count == 1;
}

void plan_read_copyouts(Planner *planner) {
    const Plan *plan = planner->plan;
    const Construct *construct = plan->construct;
    /* Fortran's tree does not show what else stands in a data construct. */
    if (!plan->region && (construct->directive->kind != DIRECTIVE_DATA || acc_is_fortran(planner->acc)))
        return;
    const Region *walked = NULL;
    const Footprint *footprint = NULL;
    LIST_FOR (item, plan->items) {
        if (!is_only_copied_out(planner, item))
            continue;
        const Symbol *variable = item->naming->variable;
        const Region *region =
            plan->region ? plan->region : first_user(planner->acc, construct->node->kids[0], variable);
        if (!region)
            continue;
        footprint = region == walked ? footprint : find_footprint(planner->acc, region);
        walked = region;
        int line = line_of_first_read(footprint, variable);
        if (!line)
            continue;
        item->action = ACTION_COPY;
        diag_warning(planner->acc->unit->diagnostics, item->naming->reference->loc,
                     "line %d reads '%s' before anything sets it, so it is copied in too; write 'copy' for 'copyout'",
                     line, symbol_title(variable));
    }
}
