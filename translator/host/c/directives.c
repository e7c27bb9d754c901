/* The runtime calls that take the place of each directive. */
#include "translator/host/c/rewriter.h"
#include "translator/host/choices.h"

#define ENDS_WITH_SCOPE " __attribute__((__cleanup__(__accc_end)))"

typedef void ClauseWriter(Rewriter *rewriter, const Clause *clause);

static const Directive *directive_at_hand(const Rewriter *rewriter) {
    return rewriter->plan->construct->directive;
}

static const char *own_name(Rewriter *rewriter, const char *purpose) {
    return c_name(rewriter, rewriter->plan, purpose);
}

static const char *own_part(Rewriter *rewriter, const char *part) {
    return c_part(rewriter, rewriter->plan, part);
}

/* The argument of a clause, or `absent` if there is no clause, or `bare` if the clause has no argument. */
static const char *argument_of(const Clause *clause, const char *absent, const char *bare) {
    if (!clause)
        return absent;
    return clause->operands.count ? clause->operands.items[0]->expression->spelling : bare;
}

static void write_async(Rewriter *rewriter, const Clause *clause) {
    write_line(rewriter, "%s.accc_async = (%s);", own_part(rewriter, "directive"),
               argument_of(clause, NULL, "ACCC_ASYNC_NOVAL"));
}

static void write_waits(Rewriter *rewriter, const Clause *clause) {
    const char *directive = own_part(rewriter, "directive");
    Waits waits = waits_with(rewriter->arena, directive_at_hand(rewriter), clause);
    if (waits.device)
        write_line(rewriter, "%s.accc_wait_device = (%s);", directive, waits.device->spelling);
    LIST_FOR (queue, waits.queues)
        write_line(rewriter, "%s[%d] = (%s);", own_part(rewriter, "waits"), queue_index, queue->spelling);
    write_line(rewriter, "%s.accc_wait_count = %s;", directive,
               waits.is_for_all ? "ACCC_WAIT_ALL" : arena_format(rewriter->arena, "%d", waits.queues.count));
}

static void write_size(Rewriter *rewriter, const Clause *clause) {
    LIST_FOR (operand, clause->operands) {
        const char *member = clause->kind == CLAUSE_NUM_GANGS
                                 ? arena_format(rewriter->arena, "gangs[%d]", operand_index)
                             : clause->kind == CLAUSE_NUM_WORKERS ? "workers"
                                                                  : "vector_length";
        write_line(rewriter, "%s.accc_%s = (%s);", own_part(rewriter, "sizes"), member, operand->expression->spelling);
    }
}

/* Writes the clause of a kind that holds on the device which is current when the code runs. */
static void write_clause(Rewriter *rewriter, ClauseKind kind, ClauseWriter *write) {
    ChoiceList choices = clause_choices(rewriter->arena, rewriter->plan->construct, kind);
    LIST_FOR (choice, choices) {
        if (choice.device_type)
            write_line(rewriter, "%sif (accc_device_type_is(%s)) {", choice_index ? "} else " : "",
                       c_string(rewriter, choice.device_type));
        else if (choice_index)
            write_line(rewriter, "} else {");
        if (choice.clause)
            write(rewriter, choice.clause);
    }
    if (choices.count > 1)
        write_line(rewriter, "}");
}

static void write_queues(Rewriter *rewriter) {
    write_clause(rewriter, CLAUSE_ASYNC, write_async);
    write_clause(rewriter, CLAUSE_WAIT, write_waits);
}

void declare_condition(Rewriter *rewriter) {
    const Directive *directive = directive_at_hand(rewriter);
    write_line(rewriter,
               "const int %s = !(%s) ? ACCC_ON_CALLING_THREAD : (%s) ? ACCC_ON_HOST_THREADS : ACCC_ON_DEVICE;",
               own_name(rewriter, "where"), argument_of(directive_find(directive, CLAUSE_IF), "1", NULL),
               argument_of(directive_find(directive, CLAUSE_SELF), "0", "1"));
    write_line(rewriter, "const int %s = %s == ACCC_ON_DEVICE;", own_name(rewriter, "on"), own_name(rewriter, "where"));
}

static void open_conditional_block(Rewriter *rewriter) {
    const Clause *condition = directive_find(directive_at_hand(rewriter), CLAUSE_IF);
    if (condition)
        write_line(rewriter, "if (%s)", argument_of(condition, NULL, NULL));
    write_line(rewriter, "{");
}

static void write_wish(Rewriter *rewriter, const Item *item, const ArrayLayout *layout) {
    Buffer extents = buffer_new(rewriter->arena), words = buffer_new(rewriter->arena);
    bool has_extents = true;
    for (int i = 0; i < layout->rank; i++) {
        has_extents &= layout->extents[i] || i < item->range.dimensions.count;
        if (layout->extents[i])
            buffer_printf(&extents, "%lld,", (long long)layout->extents[i]);
        else
            buffer_printf(&extents, "%s[%d].accc_bounds[%d].accc_length,", own_part(rewriter, "items"), item->index, i);
    }
    LIST_FOR (word, layout->words)
        buffer_printf(&words, "%lld,", (long long)word);
    write_line(rewriter, "accc_wish(&%s, &%s[%d], %s, %d, %d, (const AcccInt[]){%s});", own_part(rewriter, "directive"),
               own_part(rewriter, "items"), item->index,
               has_extents ? arena_format(rewriter->arena, "(const AcccInt[]){%s}", extents.bytes) : "0",
               layout->generation, layout->words.count, words.bytes);
}

static void write_data_call(Rewriter *rewriter, const char *function) {
    write_queues(rewriter);
    write_items(rewriter, 0, rewriter->plan->items.count);
    write_line(rewriter, "%s&%s);", function, own_part(rewriter, "directive"));
    LIST_FOR (layout, rewriter->acc->layouts.items[rewriter->plan->construct->index])
        LIST_FOR (item, rewriter->plan->items)
            if (item->naming && item->naming->reference == layout->reference)
                write_wish(rewriter, item, layout);
}

/* A temporary that the region assigns on some paths only is passed in, whether or not it has a value. GCC warns of that
 * even in a system header, once the function is inlined. */
void allow_unset_variables(Rewriter *rewriter) {
    write_line(rewriter, "#pragma GCC diagnostic push");
    write_line(rewriter, "#pragma GCC diagnostic ignored \"-Wuninitialized\"");
    write_line(rewriter, "#pragma GCC diagnostic ignored \"-Wmaybe-uninitialized\"");
}

static const char *write_variables(Rewriter *rewriter) {
    const Plan *plan = rewriter->plan;
    allow_unset_variables(rewriter);
    write_items(rewriter, 0, plan->local_item_count);
    write_line(rewriter, "if (%s) {", own_name(rewriter, "on"));
    write_items(rewriter, plan->local_item_count, plan->items.count);
    write_footprint(rewriter);
    write_line(rewriter, "}");
    const char *arguments = write_arguments(rewriter);
    write_capture_shapes(rewriter);
    write_line(rewriter, "#pragma GCC diagnostic pop");
    return arguments;
}

static void rewrite_compute(Rewriter *rewriter) {
    const Plan *plan = rewriter->plan;
    write_line(rewriter, "{");
    declare_directive(rewriter, "");
    declare_condition(rewriter);
    write_queues(rewriter);
    write_clause(rewriter, CLAUSE_NUM_GANGS, write_size);
    write_clause(rewriter, CLAUSE_NUM_WORKERS, write_size);
    write_clause(rewriter, CLAUSE_VECTOR_LENGTH, write_size);
    const char *arguments = write_variables(rewriter);
    write_line(rewriter, "accc_compute(__accc_unit(), %d, %s, &%s, &%s, %d, %s);", plan->region->index,
               own_name(rewriter, "where"), own_part(rewriter, "directive"), own_part(rewriter, "sizes"),
               plan->arguments.count, arguments);
    replace_construct(rewriter);
}

static void rewrite_data(Rewriter *rewriter) {
    write_line(rewriter, "{");
    declare_directive(rewriter, ENDS_WITH_SCOPE);
    open_conditional_block(rewriter);
    write_data_call(rewriter, "accc_data_begin(");
    write_line(rewriter, "}");
    replace_directive(rewriter, " }");
}

/* Among declarations a statement would make the next one come after a statement, so the code is an initialiser. */
static void open_statements(Rewriter *rewriter) {
    if (rewriter->plan->construct->is_among_declarations)
        write_line(rewriter, "int %s = __extension__(", own_name(rewriter, "done"));
    write_line(rewriter, "{");
}

static void close_statements(Rewriter *rewriter) {
    write_line(rewriter, "%s", rewriter->plan->construct->is_among_declarations ? "0; });" : "}");
    replace_directive(rewriter, NULL);
}

void write_declare_call(Rewriter *rewriter) {
    write_data_call(rewriter, rewriter->plan->lasts_for_program ? "accc_declare(__accc_unit(), " : "accc_data_begin(");
}

static void rewrite_declare(Rewriter *rewriter) {
    if (!rewriter->plan->construct->is_among_declarations)
        write_line(rewriter, ";");
    declare_directive(rewriter, rewriter->plan->lasts_for_program ? "" : ENDS_WITH_SCOPE);
    open_statements(rewriter);
    write_declare_call(rewriter);
    close_statements(rewriter);
}

static void write_device_calls(Rewriter *rewriter, const char *function) {
    const Directive *directive = directive_at_hand(rewriter);
    const Clause *number = directive_find(directive, CLAUSE_DEVICE_NUM);
    StringList types = selected_device_types(rewriter->arena, directive);
    write_line(rewriter, "const int %s = (%s);", own_name(rewriter, "number"), argument_of(number, "0", NULL));
    LIST_FOR (type, types)
        write_line(rewriter, "%s&%s, %s, %d, %s);", function, own_part(rewriter, "directive"),
                   type ? c_string(rewriter, type) : "0", number != NULL, own_name(rewriter, "number"));
    const Clause *queue = directive_find(directive, CLAUSE_DEFAULT_ASYNC);
    if (queue)
        write_line(rewriter, "accc_set_default_async(&%s, (%s));", own_part(rewriter, "directive"),
                   argument_of(queue, NULL, NULL));
}

typedef struct Executable {
    void (*write)(Rewriter *rewriter, const char *function);
    const char *function; /* The call up to the argument that is the directive. */
} Executable;

static const Executable executables[DIRECTIVE_KIND_COUNT] = {
    [DIRECTIVE_ENTER_DATA] = {write_data_call, "accc_enter_data("},
    [DIRECTIVE_EXIT_DATA] = {write_data_call, "accc_exit_data("},
    [DIRECTIVE_UPDATE] = {write_data_call, "accc_update("},
    [DIRECTIVE_WAIT] = {write_data_call, "accc_wait("},
    [DIRECTIVE_INIT] = {write_device_calls, "accc_init("},
    [DIRECTIVE_SHUTDOWN] = {write_device_calls, "accc_shutdown("},
    [DIRECTIVE_SET] = {write_device_calls, "accc_set_device("},
};

static void rewrite_executable(Rewriter *rewriter, const Executable *executable) {
    open_statements(rewriter);
    declare_directive(rewriter, "");
    open_conditional_block(rewriter);
    executable->write(rewriter, executable->function);
    write_line(rewriter, "}");
    close_statements(rewriter);
}

static bool runs_on_host(const Rewriter *rewriter) {
    const Construct *construct = rewriter->plan->construct;
    return construct->function && !construct->compute && !acc_find_routine(rewriter->acc, construct->function->symbol);
}

void rewrite_directive(Rewriter *rewriter) {
    DirectiveKind kind = directive_at_hand(rewriter)->kind;
    if (rewriter->plan->region)
        rewrite_compute(rewriter);
    else if (kind == DIRECTIVE_DATA)
        rewrite_data(rewriter);
    else if (kind == DIRECTIVE_HOST_DATA)
        rewrite_host_data(rewriter);
    else if (executables[kind].write)
        rewrite_executable(rewriter, &executables[kind]);
    else if (kind == DIRECTIVE_DECLARE && runs_on_host(rewriter))
        rewrite_declare(rewriter);
    else if (kind == DIRECTIVE_ATOMIC && runs_on_host(rewriter))
        rewrite_host_atomic(rewriter);
    else if (kind == DIRECTIVE_LOOP)
        rewrite_host_loop(rewriter);
    else
        replace_directive(rewriter, NULL);
}
