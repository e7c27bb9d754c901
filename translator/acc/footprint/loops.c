/* A loop is visited once, with a counter that stands for all its iterations. */
#include "translator/acc/footprint/walker.h"

#include "translator/acc/access.h"
#include "translator/acc/forms.h"

/* A variable to which each iteration adds the same amount. */
typedef struct Stepper {
    const Node *increment;
    Symbol *variable;
    const Term *first, *step;
} Stepper;

typedef struct Loop {
    const Node *node, *condition, *advance, *body;
    LIST(Stepper) steppers;
} Loop;

static bool declares(const Node *node, const void *variable) {
    return node->kind == NODE_DECLARATION && node->symbol == variable;
}

static int count_stores_in_loop(const Loop *loop, const Symbol *variable) {
    return count_stores(loop->condition, variable) + count_stores(loop->advance, variable) +
           count_stores(loop->body, variable);
}

static bool varies_in_loop(const Node *node, const void *state) {
    const Loop *loop = state;
    if (node->kind == NODE_VAR)
        return count_stores_in_loop(loop, node->symbol) > 0 || node_search(loop->body, declares, node->symbol);
    return node_stores(node->kind) || node->kind == NODE_STATEMENT_EXPRESSION;
}

static bool reads_memory(const Node *node, const void *unused) {
    (void)unused;
    return selects_element(node) || node->kind == NODE_MEMBER;
}

static const Term *step_of(Walker *walker, const CountedLoop *form) {
    Terms *terms = walker->terms;
    const Term *step = form->step ? term_converted(terms, LONG_TERM, visit_number(walker, form->step))
                                  : term_constant(terms, LONG_TERM, 1);
    if (!form->subtracts_step)
        return step;
    if (step->operation == TERM_CONSTANT)
        return term_constant(terms, LONG_TERM, -step->constant);
    return term_arithmetic(terms, TERM_SUBTRACT, LONG_TERM, term_constant(terms, LONG_TERM, 0), step);
}

static void find_steppers(Walker *walker, Loop *loop, const Node *expression) {
    CountedLoop form = {0};
    if (expression->kind == NODE_COMMA) {
        find_steppers(walker, loop, expression->kids[0]);
        find_steppers(walker, loop, expression->kids[1]);
    } else if (match_loop_step(expression, &form) && form.variable->type->kind == TYPE_INTEGER &&
               (!form.step || type_is_integer(form.step->type)) && !map_get(&walker->exposed, form.variable) &&
               count_stores_in_loop(loop, form.variable) == 1 && !node_search(loop->body, declares, form.variable) &&
               !node_search(form.step, varies_in_loop, loop) && !node_search(form.step, reads_memory, NULL)) {
        const Term *first = value_of_variable(walker, form.variable).term;
        LIST_PUSH(walker->arena, loop->steppers, ((Stepper){expression, form.variable, first, step_of(walker, &form)}));
    }
}

static void find_steppers_in_body(Walker *walker, Loop *loop, const Node *statement) {
    if (statement->kind == NODE_EXPRESSION_STATEMENT)
        find_steppers(walker, loop, statement->kids[0]);
    for (int i = 0; statement->kind == NODE_BLOCK && i < statement->kid_count && may_go_on(walker); i++)
        find_steppers_in_body(walker, loop, statement->kids[i]);
}

/* Returns NULL unless the loop's condition ends the run of this variable. */
static const Term *counter_of(Walker *walker, const Loop *loop, const Stepper *stepper) {
    Terms *terms = walker->terms;
    Node *kids[] = {NULL, (Node *)loop->condition, (Node *)stepper->increment, (Node *)loop->body};
    Node alone = {.kind = NODE_FOR, .kids = kids, .kid_count = COUNT_OF(kids)};
    CountedLoop form;
    FormFault fault;
    int type, counter_type;
    if (!match_counted_loop(&alone, &form, &fault) || !type_is_integer(form.limit->type) ||
        node_search(form.limit, varies_in_loop, loop) || !term_type_of(form.variable->type, &counter_type) ||
        !term_type_of(type_common(walker->arena, form.variable->type, form.limit->type), &type))
        return NULL;
    bool is_exact = form.comparison == NODE_NOT_EQUAL;
    bool may_wrap = type_size(form.variable->type) < (int64_t)sizeof(int);
    if (is_exact && (may_wrap || (!term_is(stepper->step, 1) && !term_is(stepper->step, -1))))
        return NULL;
    bool falls = is_exact ? term_is(stepper->step, -1)
                          : form.comparison == NODE_GREATER || form.comparison == NODE_GREATER_EQUAL;
    bool includes_limit = form.comparison == NODE_LESS_EQUAL || form.comparison == NODE_GREATER_EQUAL;
    const Term *limit = term_converted(terms, type, visit_number(walker, form.limit));
    limit = term_arithmetic(terms, falls ? TERM_ADD : TERM_SUBTRACT, EXACT_TERM, limit,
                            term_constant(terms, EXACT_TERM, !includes_limit));
    if ((type & TYPE_BITS_UNSIGNED) && !(counter_type & TYPE_BITS_UNSIGNED)) {
        const Term *is_negative = term_comparison(terms, TERM_LESS, stepper->first, term_constant(terms, LONG_TERM, 0));
        const Term *doubt = term_unknown(terms, TRUTH_TERM, "a comparison of a signed counter with an unsigned limit");
        if (!term_is(is_negative, 0))
            walker->is_reached =
                term_and(terms, walker->is_reached, term_or(terms, term_not(terms, is_negative), doubt));
    }
    return term_counter(terms, counter_type, stepper->first, limit, stepper->step, falls);
}

static void bind_steppers(Walker *walker, const Loop *loop, const Stepper *counted, const Term *counter) {
    Terms *terms = walker->terms;
    const Term *distance = term_arithmetic(terms, TERM_SUBTRACT, LONG_TERM, counter, counted->first);
    TermOperation undoing = term_is(counted->step, -1) ? TERM_MULTIPLY : TERM_DIVIDE;
    const Term *trips = term_arithmetic(terms, undoing, LONG_TERM, distance, counted->step);
    LIST_FOR (stepper, loop->steppers) {
        const Term *added = term_arithmetic(terms, TERM_MULTIPLY, LONG_TERM, trips, stepper.step);
        const Term *value = stepper.variable == counted->variable
                                ? counter
                                : term_arithmetic(terms, TERM_ADD, LONG_TERM, stepper.first, added);
        bind(walker, stepper.variable, converted(walker, (Value){.term = value}, stepper.variable->type), loop->node);
    }
}

/* Returns whether the loop is counted. */
static bool enter_iteration(Walker *walker, Loop *loop) {
    if (loop->advance)
        find_steppers(walker, loop, loop->advance);
    if (!may_skip_part(loop->body))
        find_steppers_in_body(walker, loop, loop->body);
    const Term *counter = NULL;
    int counted = 0;
    while (loop->node->kind != NODE_DO && counted < loop->steppers.count &&
           !(counter = counter_of(walker, loop, &loop->steppers.items[counted])))
        counted++;
    const Node *parts[] = {loop->condition, loop->advance, loop->body};
    for (int i = 0; i < COUNT_OF(parts); i++)
        forget_changes(walker, parts[i], "changes from one iteration to the next");
    if (!counter)
        return false;
    bind_steppers(walker, loop, &loop->steppers.items[counted], counter);
    walker->is_reached = term_and(walker->terms, walker->is_reached, term_runs(walker->terms, counter));
    return true;
}

void visit_loop(Walker *walker, const Node *node) {
    Loop loop = {node, .condition = node->kids[node->kind != NODE_WHILE], .body = node->kids[node->kind == NODE_WHILE]};
    if (node->kind == NODE_FOR) {
        loop.advance = node->kids[2];
        loop.body = node->kids[3];
        visit_statement(walker, node->kids[0]);
    }
    const Term *is_entered = walker->is_reached;
    if (!enter_iteration(walker, &loop)) {
        doubt_reach(walker, "how often the loop runs", node);
        if (loop.condition && node->kind != NODE_DO)
            visit_test(walker, loop.condition);
    }
    const Term *is_running = walker->is_reached;
    visit_body(walker, loop.body, false);
    /* Any continue leads here. */
    walker->is_reached = is_running;
    doubt_reach(walker, "the end of the loop", node);
    forget_changes(walker, loop.body, "changes from one iteration to the next");
    if (loop.advance || node->kind == NODE_DO)
        visit_test(walker, loop.advance ? loop.advance : loop.condition);
    leave_repeated(walker, node, is_entered);
}
