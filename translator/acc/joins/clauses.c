/* The clauses of the directives in a run. Their data must be present, so that they move nothing. */
#include "translator/acc/joins/joiner.h"

#include <string.h>

enum { ASYNC_SYNC = -2 };

const Plan *plan_of(const Joiner *j, const Node *directive) {
    return &j->survey->plans[construct_of(j->survey->acc->outline, directive)->index];
}

const Fixed *operand_value(Joiner *j, const Clause *clause, const Operand *operand) {
    if (acc_is_fortran(j->survey->acc) && clause->kind == CLAUSE_IF)
        return fixed_spelling(j, "1", operand->expression->spelling);
    return need_fixed(j, fixed_value(j, operand->expression),
                      arena_format(j->arena, "the argument of '%s'", clause_name(clause->kind)));
}

/* A join runs only on a device that finishes everything at once, so all that is left of a queue is a wrong number. */
static void check_queues(Joiner *j, const Clause *clause) {
    LIST_FOR (operand, clause->operands) {
        if (operand->role == OPERAND_DEVNUM)
            refuse_run(j, "the host waits for another device");
        const Fixed *queue = fixed_cast(j, type_basic(BASIC_INT), operand_value(j, clause, operand));
        require_fixed(fixed_operation(j, NODE_GREATER_EQUAL, queue->type, queue, fixed_integer(j, ASYNC_SYNC)));
    }
}

void check_clauses(Joiner *j, const Node *directive) {
    const FlowStep *step = map_get(&j->survey->steps, j->survey->acc->unit->text + directive->begin);
    if (acc_is_fortran(j->survey->acc) && (!step || step->observer))
        refuse_run(j, "a clause calls a function");
    LIST_FOR (clause, directive->directive->clauses) {
        if (clause->kind == CLAUSE_SELF)
            refuse_run(j, "a region has a self clause");
        if (clause->kind == CLAUSE_ASYNC || clause->kind == CLAUSE_WAIT)
            check_queues(j, clause);
        if (clause->kind != CLAUSE_IF)
            continue;
        require_fixed(operand_value(j, clause, clause->operands.items[0]));
    }
}

bool is_promised(const Joiner *j, const Construct *construct, const Symbol *variable) {
    NamingList visible = visible_namings(j->survey->acc->outline, construct, variable);
    LIST_FOR (naming, visible)
        if (naming->construct == construct ? clause_only_finds(naming->clause) : clause_maps(naming->clause))
            return true;
    return map_get(&j->survey->lasting_data, variable) ||
           (!type_is_arithmetic(variable->type) && default_is(construct, "present"));
}

void count_on_data(Joiner *j, const Construct *construct, const Symbol *variable) {
    if (!variable || is_promised(j, construct, variable))
        return;
    if (!j->survey->allows_hope || !j->survey->may_get_data)
        refuse_run(j, "no data directive keeps '%s' on the device", symbol_title(variable));
    j->is_hopeful = true;
}

static JoinBound bound_of(Joiner *j, const Dimension *dimension, const Type *element, const char *what) {
    const Type *type = type_basic(BASIC_LONG);
    const Fixed *lower = dimension->lower ? fixed_value(j, dimension->lower) : fixed_integer(j, 0);
    const Fixed *length = dimension->is_single ? fixed_integer(j, 1)
                          : dimension->length
                              ? fixed_value(j, dimension->length)
                              : fixed_operation(j, NODE_SUBTRACT, type, fixed_length(j, dimension->array), lower);
    return (JoinBound){need_fixed(j, lower, what), need_fixed(j, length, what),
                       need_fixed(j, fixed_size(j, element), what), dimension->is_indirect};
}

static void add_item_at(Joiner *j, const Item *item, const char *name, const Fixed *base) {
    const Range *range = &item->range;
    const char *what = arena_format(j->arena, "the place of '%s'", name);
    JoinItem *joined = add_join_item(j, name, item->action, base, NULL);
    memcpy(joined->flags, item->flags, sizeof joined->flags);
    if (item->gives_pointer)
        joined->pointer = need_fixed(j, fixed_address(j, range->holder), what);
    const Type *element = range->holder->type;
    LIST_FOR (dimension, range->dimensions) {
        element = element->base;
        LIST_PUSH(j->arena, joined->bounds, bound_of(j, dimension, element, what));
    }
    if (!range->is_target)
        joined->element_size = need_fixed(j, fixed_size(j, element), what);
}

static void add_fixed_items(Joiner *j, const Item *item, const char *name) {
    const char *what = arena_format(j->arena, "the place of '%s'", name);
    LIST_FOR (guard, item->guards)
        require_fixed(need_fixed(j, fixed_value(j, guard), what));
    map_put(j->arena, &j->activation->items, item, j);
    if (item->action == ACTION_ATTACH) {
        add_item_at(j, item, name, NULL);
    } else if (range_is_behind_pointer(&item->range)) {
        FixedList bases = pointer_values(j, item->range.holder);
        LIST_FOR (base, bases)
            add_item_at(j, item, name, base);
    } else {
        add_item_at(j, item, name, need_fixed(j, fixed_address(j, item->range.holder), what));
    }
}

void add_condition(Joiner *j, const Item *item) {
    const Symbol *variable = reference_root(item->range.holder);
    const char *name = item->naming ? item->naming->reference->spelling : symbol_title(variable);
    if (item->extends_over || item->action == ACTION_FIRSTPRIVATE)
        refuse_run(j, "a region needs a copy of '%s' from the host", name);
    if (item->action <= ACTION_CREATE)
        count_on_data(j, item->plan->construct, variable);
    if (!acc_is_fortran(j->survey->acc)) {
        add_fixed_items(j, item, name);
        return;
    }
    /* Its subscripts could be out of bounds where the first pass does not get to it. */
    const char *section = strchr(name, '(');
    if (!j->is_certain && section && strchr(section + 1, '('))
        refuse_run(j, "the host may never evaluate '%s'", name);
    LIST_PUSH(j->arena, j->join->spelt_items, item);
}

void join_clauses(Joiner *j, const Node *directive) {
    check_clauses(j, directive);
    LIST_FOR (item, plan_of(j, directive)->items) {
        if (item->naming && !clause_only_finds(item->naming->clause))
            refuse_run(j, "a data construct may move '%s'", item->naming->reference->spelling);
        add_condition(j, item);
    }
}
