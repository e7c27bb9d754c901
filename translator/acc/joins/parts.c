/* The compute constructs of a run, and how their variables reach them. A number that a region would copy to the device
 * and back must be absent, and is handed over on the device. */
#include "translator/acc/joins/joiner.h"

#include <string.h>

enum { MOST_PARTS = 48 };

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
        LIST_PUSH(j->arena, part->handovers, ((Handover){capture, scalar.number, .comes_back = is_changed}));
    else if (capture->kind != CAPTURE_OBJECT)
        add_capture(j, part, capture, CAPTURE_VALUE, argument_for(j, name, PASS_BY_VALUE, scalar.value));
    else
        walk_again(j, scalar.identity);
}

static void pass_extent(Joiner *j, Part *part, const Argument *argument) {
    const Capture *capture = argument->capture;
    if (!is_declared_in_run(j, argument->variable) && !acc_is_fortran(j->survey->acc))
        fixed_address(j, argument->variable);
    const Type array = {TYPE_ARRAY, .length = LENGTH_UNKNOWN, .length_expression = (Node *)capture->extent};
    const Fixed *length =
        need_fixed(j, fixed_length(j, &array), arena_format(j->arena, "'%s'", symbol_title(capture->symbol)));
    add_capture(j, part, capture, capture->kind, argument_for(j, "extent", PASS_BY_VALUE, length));
}

/* A Fortran section has an address of its own, so the runtime cannot tell which items are about one argument. */
static const JoinArgument *fortran_argument(Joiner *j, const Plan *plan, const Argument *argument) {
    const char *name = symbol_title(argument->capture->symbol);
    const Fixed *host = fixed_address(j, argument->variable);
    if (!argument->item || argument->item->plan != plan)
        return argument_for(j, name, argument->passing, host);
    LIST_FOR (known, j->join->arguments)
        if (known->host == host && known->outer_item && known->passing == argument->passing &&
            strcmp(fortran_item_text(known->outer_item), fortran_item_text(argument->item)) == 0)
            return known;
    JoinArgument *added = add_argument(j, name, argument->passing, host);
    added->outer_item = argument->item;
    return added;
}

static const JoinItem *first_item_at(const Join *join, const Fixed *base) {
    LIST_FOR (item, join->items)
        if (item->base == base && item->action != ACTION_LINK && !item->flags[FLAG_MUST_BE_ABSENT])
            return item;
    return NULL;
}

/* Without an item of its own, the argument gets one that stands for whatever is mapped there. The item of a directive
 * around the run will do, unless the variable changes. */
static const JoinArgument *c_argument(Joiner *j, const Plan *plan, const Argument *argument, const Fixed *host,
                                      bool changes) {
    const Symbol *variable = argument->capture->symbol;
    JoinArgument *joined = argument_for(j, variable->name, argument->passing, host);
    if (argument->passing == PASS_BY_DEVICE_POINTER)
        return joined;
    bool is_listed = argument->item && map_get(&j->activation->items, argument->item);
    bool is_outer = argument->item && !is_listed && !changes;
    if (is_outer && !joined->outer_item)
        joined->outer_item = argument->item;
    if (!is_listed && !(is_outer && joined->outer_item == argument->item)) {
        count_on_data(j, plan->construct, variable);
        add_join_item(j, variable->name, ACTION_PRESENT, host, NULL)->flags[FLAG_IMPLICIT] = true;
    }
    joined->item = first_item_at(j->join, host);
    return joined;
}

static void pass_pointer(Joiner *j, Part *part, const Plan *plan, const Argument *argument) {
    const Capture *capture = argument->capture;
    FixedList values = pointer_values(j, argument->variable);
    Handover handover = {capture, .number = read_scalar(j, argument->variable).number};
    if (!handover.number) {
        add_capture(j, part, capture, capture->kind, c_argument(j, plan, argument, values.items[0], false));
        return;
    }
    LIST_FOR (value, values) {
        const JoinArgument *address = argument_for(j, capture->symbol->name, PASS_BY_VALUE, value);
        LIST_PUSH(j->arena, handover.choices, ((PointerChoice){address, c_argument(j, plan, argument, value, true)}));
    }
    LIST_PUSH(j->arena, part->handovers, handover);
}

static void pass_address(Joiner *j, Part *part, const Plan *plan, const Argument *argument) {
    const Capture *capture = argument->capture;
    if (acc_is_fortran(j->survey->acc)) {
        add_capture(j, part, capture, capture->kind, fortran_argument(j, plan, argument));
    } else if (capture->kind != CAPTURE_OBJECT && capture->symbol->type->kind == TYPE_POINTER) {
        pass_pointer(j, part, plan, argument);
    } else {
        const char *what = arena_format(j->arena, "the place of '%s'", capture->symbol->name);
        const Fixed *host = need_fixed(j, fixed_address(j, argument->variable), what);
        add_capture(j, part, capture, capture->kind, c_argument(j, plan, argument, host, false));
    }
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
