/* The runtime calls that carry out each directive. */
#include "translator/host/choices.h"
#include "translator/host/fortran/rewriter.h"

/* These two are the constants of accc_fortran_abi.h. */
typedef enum Role {
    ROLE_ASYNC,
    ROLE_WAIT,
    ROLE_WAIT_ALL,
    ROLE_WAIT_DEVICE,
    ROLE_GANGS,
    ROLE_WORKERS = ROLE_GANGS + 3,
    ROLE_VECTOR_LENGTH,
    ROLE_DEVICE_NUM,
    ROLE_DEFAULT_ASYNC,
} Role;

typedef enum Where { ON_DEVICE, ON_CALLING_THREAD, ON_HOST_THREADS } Where;

typedef enum Execution {
    EXECUTE_NOTHING,
    EXECUTE_DATA_BEGIN,
    EXECUTE_DATA_END,
    EXECUTE_ENTER_DATA,
    EXECUTE_EXIT_DATA,
    EXECUTE_UPDATE,
    EXECUTE_WAIT,
    EXECUTE_INIT,
    EXECUTE_SHUTDOWN,
    EXECUTE_SET,
} Execution;

static const Execution executions[DIRECTIVE_KIND_COUNT] = {
    [DIRECTIVE_ENTER_DATA] = EXECUTE_ENTER_DATA,
    [DIRECTIVE_EXIT_DATA] = EXECUTE_EXIT_DATA,
    [DIRECTIVE_UPDATE] = EXECUTE_UPDATE,
    [DIRECTIVE_WAIT] = EXECUTE_WAIT,
    [DIRECTIVE_INIT] = EXECUTE_INIT,
    [DIRECTIVE_SHUTDOWN] = EXECUTE_SHUTDOWN,
    [DIRECTIVE_SET] = EXECUTE_SET,
};

static const Directive *directive_at_hand(const FortranRewriter *rewriter) {
    return rewriter->plan->construct->directive;
}

void write_fortran_begin(FortranRewriter *rewriter) {
    Location loc = rewriter->plan->construct->node->loc;
    write_statement(rewriter, "call accc_f_begin(%s, %d_4)", fortran_string(rewriter->arena, loc.file), loc.line);
}

static void write_execute(FortranRewriter *rewriter, Execution execution) {
    write_statement(rewriter, "call accc_f_execute(%d_4)", execution);
}

void write_fortran_data_end(FortranRewriter *rewriter) {
    write_execute(rewriter, EXECUTE_DATA_END);
}

void write_fortran_drop(FortranRewriter *rewriter) {
    write_execute(rewriter, EXECUTE_NOTHING);
}

static void write_number(FortranRewriter *rewriter, int role, const char *number) {
    write_statement(rewriter, "call accc_f_number(%d_4, %s)", role, number);
}

static void write_waits(FortranRewriter *rewriter, const Clause *clause) {
    Waits waits = waits_with(rewriter->arena, directive_at_hand(rewriter), clause);
    if (waits.device)
        write_number(rewriter, ROLE_WAIT_DEVICE, waits.device->spelling);
    if (waits.is_for_all)
        write_number(rewriter, ROLE_WAIT_ALL, "0");
    LIST_FOR (queue, waits.queues)
        write_number(rewriter, ROLE_WAIT, queue->spelling);
}

static void write_numbers(FortranRewriter *rewriter, const Clause *clause, Role role) {
    if (role == ROLE_WAIT) {
        write_waits(rewriter, clause);
        return;
    }
    if (clause->operands.count == 0)
        write_number(rewriter, role, "-1"); /* acc_async_noval */
    LIST_FOR (operand, clause->operands)
        write_number(rewriter, (int)role + operand_index, operand->expression->spelling);
}

/* Writes the clause of a kind that holds on the device which is current when the code runs. */
static void write_clause(FortranRewriter *rewriter, ClauseKind kind, Role role) {
    ChoiceList choices = clause_choices(rewriter->arena, rewriter->plan->construct, kind);
    LIST_FOR (choice, choices) {
        if (choice.device_type)
            write_statement(rewriter, "%sif (accc_f_device_type_is(%s) /= 0) then", choice_index ? "else " : "",
                            fortran_string(rewriter->arena, choice.device_type));
        else if (choice_index)
            write_statement(rewriter, "else");
        if (choice.clause)
            write_numbers(rewriter, choice.clause, role);
    }
    if (choices.count > 1)
        write_statement(rewriter, "end if");
}

static void write_queues(FortranRewriter *rewriter) {
    write_clause(rewriter, CLAUSE_ASYNC, ROLE_ASYNC);
    write_clause(rewriter, CLAUSE_WAIT, ROLE_WAIT);
}

const char *fortran_condition(FortranRewriter *rewriter) {
    const Clause *wanted = directive_find(directive_at_hand(rewriter), CLAUSE_IF);
    return wanted ? wanted->operands.items[0]->expression->spelling : NULL;
}

static bool open_condition(FortranRewriter *rewriter) {
    const char *condition = fortran_condition(rewriter);
    if (condition)
        write_statement(rewriter, "if (%s) then", condition);
    return condition != NULL;
}

static void write_launch(FortranRewriter *rewriter, Where where) {
    const Plan *plan = rewriter->plan;
    bool is_local = where != ON_DEVICE;
    int item_count = is_local ? plan->local_item_count : plan->items.count;
    write_fortran_items(rewriter, 0, item_count);
    write_fortran_arguments(rewriter, item_count);
    if (!is_local) {
        write_fortran_footprint(rewriter);
        write_fortran_capture_shapes(rewriter);
    }
    write_statement(rewriter, "call %s(%d_4, %d_4)", unit_procedure(rewriter->unit, "compute"), plan->region->index,
                    where);
}

static void write_launch_by_self(FortranRewriter *rewriter) {
    const Clause *self = directive_find(directive_at_hand(rewriter), CLAUSE_SELF);
    if (!self) {
        write_launch(rewriter, ON_DEVICE);
        return;
    }
    write_statement(rewriter, "if (%s) then",
                    self->operands.count ? self->operands.items[0]->expression->spelling : ".true.");
    write_launch(rewriter, ON_HOST_THREADS);
    write_statement(rewriter, "else");
    write_launch(rewriter, ON_DEVICE);
    write_statement(rewriter, "end if");
}

/* The region's statements stay so that the user's warnings do, and so that nothing becomes unused. */
static void skip_statements(FortranRewriter *rewriter) {
    write_statement(rewriter, "if (.false.) then");
    open_construct(rewriter);
    write_statement(rewriter, "end if");
    close_construct(rewriter);
}

static void rewrite_compute(FortranRewriter *rewriter) {
    write_fortran_begin(rewriter);
    write_queues(rewriter);
    write_clause(rewriter, CLAUSE_NUM_GANGS, ROLE_GANGS);
    write_clause(rewriter, CLAUSE_NUM_WORKERS, ROLE_WORKERS);
    write_clause(rewriter, CLAUSE_VECTOR_LENGTH, ROLE_VECTOR_LENGTH);
    bool is_conditional = open_condition(rewriter);
    write_launch_by_self(rewriter);
    if (is_conditional) {
        write_statement(rewriter, "else");
        write_launch(rewriter, ON_CALLING_THREAD);
        write_statement(rewriter, "end if");
    }
    skip_statements(rewriter);
}

static void write_data_clauses(FortranRewriter *rewriter) {
    write_queues(rewriter);
    write_fortran_items(rewriter, 0, rewriter->plan->items.count);
}

static void rewrite_data(FortranRewriter *rewriter) {
    write_fortran_begin(rewriter);
    bool is_conditional = open_condition(rewriter);
    write_data_clauses(rewriter);
    write_execute(rewriter, EXECUTE_DATA_BEGIN);
    write_fortran_wishes(rewriter);
    if (is_conditional) {
        write_statement(rewriter, "else");
        write_execute(rewriter, EXECUTE_DATA_BEGIN);
        write_statement(rewriter, "end if");
    }
    open_construct(rewriter);
    write_fortran_data_end(rewriter);
    close_construct(rewriter);
}

static void write_device_calls(FortranRewriter *rewriter, Execution execution) {
    StringList types = selected_device_types(rewriter->arena, directive_at_hand(rewriter));
    LIST_FOR (type, types) {
        write_fortran_begin(rewriter);
        write_clause(rewriter, CLAUSE_DEVICE_NUM, ROLE_DEVICE_NUM);
        if (type)
            write_statement(rewriter, "call accc_f_execute(%d_4, %s)", execution,
                            fortran_string(rewriter->arena, type));
        else
            write_execute(rewriter, execution);
    }
    if (!directive_find(directive_at_hand(rewriter), CLAUSE_DEFAULT_ASYNC))
        return;
    write_fortran_begin(rewriter);
    write_clause(rewriter, CLAUSE_DEFAULT_ASYNC, ROLE_DEFAULT_ASYNC);
    write_fortran_drop(rewriter);
}

static void rewrite_executable(FortranRewriter *rewriter, Execution execution) {
    bool is_conditional = open_condition(rewriter);
    if (execution >= EXECUTE_INIT) {
        write_device_calls(rewriter, execution);
    } else {
        write_fortran_begin(rewriter);
        write_data_clauses(rewriter);
        write_execute(rewriter, execution);
        write_fortran_wishes(rewriter);
    }
    if (is_conditional)
        write_statement(rewriter, "end if");
    /* One that stands among the declarations runs when they end. */
    size_t first = rewriter->plan->construct->function->insertion_points->executable_begin;
    size_t place = rewriter->plan->construct->node->begin;
    insert_statements(rewriter, place < first ? first : place);
}

static void rewrite_declare(FortranRewriter *rewriter) {
    write_fortran_begin(rewriter);
    write_data_clauses(rewriter);
    if (rewriter->plan->lasts_for_program) {
        write_statement(rewriter, "call %s()", unit_procedure(rewriter->unit, "declare"));
    } else {
        write_execute(rewriter, EXECUTE_DATA_BEGIN);
        rewriter->open_declares++;
    }
    insert_statements(rewriter, rewriter->plan->construct->function->insertion_points->executable_begin);
}

void rewrite_fortran_directive(FortranRewriter *rewriter) {
    DirectiveKind kind = directive_at_hand(rewriter)->kind;
    if (rewriter->plan->region)
        rewrite_compute(rewriter);
    else if (kind == DIRECTIVE_DATA)
        rewrite_data(rewriter);
    else if (kind == DIRECTIVE_HOST_DATA)
        rewrite_fortran_host_data(rewriter);
    else if (executions[kind])
        rewrite_executable(rewriter, executions[kind]);
    else if (kind == DIRECTIVE_DECLARE && rewriter->plan->items.count)
        rewrite_declare(rewriter);
}
