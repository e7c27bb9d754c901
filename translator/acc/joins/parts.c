/* The directives in a run. Their data must be present, so that their clauses move nothing. A number that a region would
 * copy to the device and back must be absent instead, and is handed over on the device. */
#include "translator/acc/access.h"
#include "translator/acc/joins/joiner.h"

#include <string.h>

enum { MOST_PARTS = 48, ASYNC_SYNC = -2 };

static const Plan *plan_of(const Joiner *j, const Node *directive) {
    return &j->survey->plans[construct_of(j->survey->acc->outline, directive)->index];
}

static bool is_fortran(const Joiner *j) {
    return acc_is_fortran(j->survey->acc);
}

static const Fixed *operand_value(Joiner *j, const Clause *clause, const Operand *operand) {
    if (is_fortran(j) && clause->kind == CLAUSE_IF)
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

static void check_clauses(Joiner *j, const Node *directive) {
    const FlowStep *step = map_get(&j->survey->steps, j->survey->acc->unit->text + directive->begin);
    if (is_fortran(j) && (!step || step->observer))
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

/* Whether a directive in sight says that the variable, or what it points to, is on the device before this one. */
static bool is_promised(const Joiner *j, const Construct *construct, const Symbol *variable) {
    NamingList visible = visible_namings(j->survey->acc->outline, construct, variable);
    LIST_FOR (naming, visible)
        if (naming->construct == construct ? clause_only_finds(naming->clause) : clause_maps(naming->clause))
            return true;
    return map_get(&j->survey->lasting_data, variable) ||
           (!type_is_arithmetic(variable->type) && default_is(construct, "present"));
}

static void count_on_data(Joiner *j, const Construct *construct, const Symbol *variable) {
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

static void add_fixed_item(Joiner *j, const Item *item, const char *name) {
    const Range *range = &item->range;
    const char *what = arena_format(j->arena, "the place of '%s'", name);
    LIST_FOR (guard, item->guards)
        require_fixed(need_fixed(j, fixed_value(j, guard), what));
    JoinItem *joined = add_join_item(j, name, item->action, NULL, NULL);
    for (int i = 0; i < FLAG_COUNT; i++)
        joined->flags[i] = item->flags[i];
    if (item->action != ACTION_ATTACH)
        joined->base =
            need_fixed(j, (range_is_behind_pointer(range) ? fixed_value : fixed_address)(j, range->holder), what);
    if (item->gives_pointer)
        joined->pointer = need_fixed(j, fixed_address(j, range->holder), what);
    const Type *element = range->holder->type;
    LIST_FOR (dimension, range->dimensions) {
        element = element->base;
        LIST_PUSH(j->arena, joined->bounds, bound_of(j, dimension, element, what));
    }
    if (!range->is_target)
        joined->element_size = need_fixed(j, fixed_size(j, element), what);
    map_put(j->arena, &j->activation->items, item, joined);
}

static void add_condition(Joiner *j, const Item *item) {
    const Symbol *variable = reference_root(item->range.holder);
    const char *name = item->naming ? item->naming->reference->spelling : symbol_title(variable);
    if (item->extends_over || item->action == ACTION_FIRSTPRIVATE)
        refuse_run(j, "a region needs a copy of '%s' from the host", name);
    if (item->action <= ACTION_CREATE)
        count_on_data(j, item->plan->construct, variable);
    if (!is_fortran(j)) {
        add_fixed_item(j, item, name);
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

static bool is_about(const Item *item, const Symbol *number) {
    return item->range.holder->kind == NODE_VAR && item->range.holder->symbol == number;
}

/* Whether the value that a region leaves in a shared number reaches the host. */
static bool comes_back(Joiner *j, const Plan *plan, const Capture *capture) {
    bool is_copied_out = false;
    LIST_FOR (item, plan->items) {
        if (!is_about(item, capture->symbol))
            continue;
        if (item->action != ACTION_COPY && item->action != ACTION_COPYIN)
            refuse_run(j, "'%s' is a number under a clause that does not copy it in", symbol_title(capture->symbol));
        is_copied_out |= item->action == ACTION_COPY && !item->flags[FLAG_NEVER_WRITTEN];
    }
    return is_copied_out && capture->kind == CAPTURE_OBJECT;
}

static void add_capture(Joiner *j, Part *part, const Capture *capture, CaptureKind kind, const JoinArgument *argument) {
    Capture *copy = ARENA_NEW(j->arena, Capture);
    *copy = *capture;
    copy->kind = kind;
    copy->argument = argument ? argument->index : -1;
    LIST_PUSH(j->arena, part->region.captures, copy);
}

static void pass_number(Joiner *j, Part *part, const Plan *plan, const Argument *argument) {
    const Capture *capture = argument->capture;
    const char *name = symbol_title(capture->symbol);
    look_at(j, argument->variable);
    if (!is_plain_number(capture->symbol->type))
        refuse_run(j, "a region is given '%s', which is of type %s", name,
                   type_describe(j->arena, capture->symbol->type));
    bool is_shared = capture->kind != CAPTURE_VALUE, is_changed = is_shared && comes_back(j, plan, capture);
    if (is_changed)
        change_scalar(j, argument->variable, NULL);
    Scalar scalar = read_scalar(j, argument->variable);
    if (is_shared && scalar.address && scalar.value)
        add_join_item(j, name, ACTION_LINK, scalar.address, fixed_size(j, scalar.value->type))
            ->flags[FLAG_MUST_BE_ABSENT] = true;
    if (scalar.number)
        LIST_PUSH(j->arena, part->handovers, ((Handover){capture, scalar.number, is_changed}));
    else if (capture->kind != CAPTURE_OBJECT)
        add_capture(j, part, capture, CAPTURE_VALUE, argument_for(j, name, PASS_BY_VALUE, scalar.value));
    else
        walk_again(j, scalar.address ? (const void *)scalar.value : capture->symbol);
}

static void pass_extent(Joiner *j, Part *part, const Argument *argument) {
    const Capture *capture = argument->capture;
    if (!is_declared_in_run(j, argument->variable) && !is_fortran(j))
        fixed_address(j, argument->variable);
    const Type array = {TYPE_ARRAY, .length = LENGTH_UNKNOWN, .length_expression = (Node *)capture->extent};
    const Fixed *length =
        need_fixed(j, fixed_length(j, &array), arena_format(j->arena, "'%s'", symbol_title(capture->symbol)));
    add_capture(j, part, capture, capture->kind, argument_for(j, "extent", PASS_BY_VALUE, length));
}

/* A Fortran section has an address of its own, so the runtime cannot tell which items are about one argument. */
static const JoinArgument *argument_with_item(Joiner *j, const Argument *argument, const Fixed *host) {
    LIST_FOR (known, j->join->arguments)
        if (known->host == host && known->outer_item && known->passing == argument->passing &&
            strcmp(fortran_item_text(known->outer_item), fortran_item_text(argument->item)) == 0)
            return known;
    JoinArgument *added = add_argument(j, symbol_title(argument->capture->symbol), argument->passing, host);
    added->outer_item = argument->item;
    return added;
}

/* Without an item of its own, the argument gets one that stands for whatever is mapped there. */
static void pass_address(Joiner *j, Part *part, const Plan *plan, const Argument *argument) {
    const Capture *capture = argument->capture;
    const char *name = symbol_title(capture->symbol);
    bool is_pointer = capture->kind != CAPTURE_OBJECT && capture->symbol->type->kind == TYPE_POINTER && !is_fortran(j);
    const Fixed *host = need_fixed(j, (is_pointer ? fixed_value : fixed_address)(j, argument->variable),
                                   arena_format(j->arena, "the place of '%s'", name));
    bool has_own_item = argument->item && argument->item->plan == plan;
    if (is_fortran(j) && has_own_item) {
        add_capture(j, part, capture, capture->kind, argument_with_item(j, argument, host));
        return;
    }
    JoinArgument *joined = argument_for(j, name, argument->passing, host);
    add_capture(j, part, capture, capture->kind, joined);
    if (argument->passing == PASS_BY_DEVICE_POINTER || is_fortran(j))
        return;
    const JoinItem *item = argument->item ? map_get(&j->activation->items, argument->item) : NULL;
    if (argument->item && !item && !j->activation->caller && !joined->outer_item) {
        joined->outer_item = argument->item;
    } else if (!item && (!argument->item || argument->item != joined->outer_item)) {
        count_on_data(j, plan->construct, capture->symbol);
        JoinItem *own = add_join_item(j, name, ACTION_PRESENT, host, NULL);
        own->flags[FLAG_IMPLICIT] = true;
        item = own;
    }
    joined->item = joined->item ? joined->item : item;
}

static bool passes_on_device(const Joiner *j, const Plan *plan, const Argument *argument) {
    const Capture *capture = argument->capture;
    return capture->kind != CAPTURE_EXTENT && type_is_arithmetic(capture->symbol->type) &&
           argument->passing != PASS_BY_DEVICE_POINTER &&
           (capture->kind == CAPTURE_VALUE || !is_promised(j, plan->construct, capture->symbol));
}

static bool is_of_passed_number(const Joiner *j, const Plan *plan, const Item *item) {
    LIST_FOR (argument, plan->arguments)
        if (argument.capture->kind != CAPTURE_VALUE && is_about(item, argument.capture->symbol) &&
            passes_on_device(j, plan, &argument))
            return true;
    return false;
}

static void pass_sizes(Joiner *j, Part *part, const Directive *directive) {
    LIST_FOR (clause, directive->clauses) {
        if (clause->kind != CLAUSE_NUM_GANGS && clause->kind != CLAUSE_NUM_WORKERS &&
            clause->kind != CLAUSE_VECTOR_LENGTH)
            continue;
        LIST_FOR (operand, clause->operands) {
            const Fixed *size = fixed_cast(j, type_basic(BASIC_LONG), operand_value(j, clause, operand));
            map_put(j->arena, &part->sizes, operand, argument_for(j, clause_name(clause->kind), PASS_BY_VALUE, size));
        }
    }
}

Node *join_compute(Joiner *j, const Node *directive) {
    const Plan *plan = plan_of(j, directive);
    if (++j->part_count > MOST_PARTS)
        refuse_run(j, "a launch takes at most %d regions", MOST_PARTS);
    j->launch_count += j->loop_depth ? 2 : 1;
    Part *part = ARENA_NEW(j->arena, Part);
    part->region = (Region){plan->region->kind, plan->region->index, directive, .function = plan->region->function};
    check_clauses(j, directive);
    pass_sizes(j, part, directive->directive);
    LIST_FOR (item, plan->items)
        if (!is_of_passed_number(j, plan, item))
            add_condition(j, item);
    LIST_FOR (capture, plan->region->captures) {
        const Argument *argument = capture->argument < 0 ? NULL : &plan->arguments.items[capture->argument];
        if (!argument)
            add_capture(j, part, capture, capture->kind, NULL);
        else if (capture->kind == CAPTURE_EXTENT)
            pass_extent(j, part, argument);
        else if (passes_on_device(j, plan, argument))
            pass_number(j, part, plan, argument);
        else
            pass_address(j, part, plan, argument);
    }
    Node *place = joined_node(j, directive);
    place->directive = directive->directive;
    map_put(j->arena, &j->join->parts, place, part);
    return place;
}
