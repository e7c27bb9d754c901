#include "translator/acc/forms.h"

#include "translator/acc/access.h"

static bool refuse(FormFault *fault, const Node *node, const char *text) {
    *fault = (FormFault){node->loc, text};
    return false;
}

static bool is_variable(const Node *node, const Symbol *variable) {
    return node->kind == NODE_VAR && node->symbol == variable;
}

static bool match_assigned_step(const Node *sum, CountedLoop *loop) {
    if (sum->kind != NODE_ADD && sum->kind != NODE_SUBTRACT)
        return false;
    loop->subtracts_step = sum->kind == NODE_SUBTRACT;
    if (is_variable(sum->kids[0], loop->variable))
        loop->step = sum->kids[1];
    else if (sum->kind == NODE_ADD && is_variable(sum->kids[1], loop->variable))
        loop->step = sum->kids[0];
    return loop->step != NULL;
}

bool match_loop_step(const Node *step, CountedLoop *loop) {
    if (!node_stores(step->kind) || step->kids[0]->kind != NODE_VAR)
        return false;
    loop->variable = step->kids[0]->symbol;
    if (step->kind == NODE_ASSIGN)
        return match_assigned_step(step->kids[1], loop);
    NodeKind operation = node_applied_operator(step->kind);
    loop->step = step->kid_count == 2 ? step->kids[1] : NULL;
    loop->subtracts_step = operation == NODE_SUBTRACT;
    return operation == NODE_ADD || operation == NODE_SUBTRACT;
}

static bool match_init(const Node *init, CountedLoop *loop) {
    init = sole_statement(init);
    if (init->kind == NODE_DECLARATION) {
        loop->declares_variable = true;
        loop->first = init->kids[0];
        return init->symbol == loop->variable && loop->first;
    }
    const Node *assignment = init->kind == NODE_EXPRESSION_STATEMENT ? init->kids[0] : init;
    if (assignment->kind != NODE_ASSIGN)
        return false;
    loop->first = assignment->kids[1];
    return is_variable(assignment->kids[0], loop->variable);
}

/* The comparison with its operands swapped, or NODE_KIND_COUNT for what cannot end a counted loop. */
static NodeKind mirrored(NodeKind comparison) {
    switch (comparison) {
    case NODE_LESS:
        return NODE_GREATER;
    case NODE_LESS_EQUAL:
        return NODE_GREATER_EQUAL;
    case NODE_GREATER:
        return NODE_LESS;
    case NODE_GREATER_EQUAL:
        return NODE_LESS_EQUAL;
    case NODE_NOT_EQUAL:
        return NODE_NOT_EQUAL;
    default:
        return NODE_KIND_COUNT;
    }
}

static bool match_condition(const Node *condition, CountedLoop *loop) {
    if (mirrored(condition->kind) == NODE_KIND_COUNT)
        return false;
    bool is_on_left = is_variable(condition->kids[0], loop->variable);
    loop->comparison = is_on_left ? condition->kind : mirrored(condition->kind);
    loop->limit = condition->kids[is_on_left];
    return is_variable(condition->kids[!is_on_left], loop->variable);
}

static bool changes_each_time(const Node *node, const void *variable) {
    return is_variable(node, variable) || node_stores(node->kind);
}

/* A step that is not constant is taken on trust. */
static bool steps_towards_limit(const CountedLoop *loop) {
    int64_t step = 1;
    if (loop->step && !node_constant_integer(loop->step, &step))
        return true;
    if (step == 0 || loop->comparison == NODE_NOT_EQUAL)
        return step != 0;
    bool rises = (step > 0) != loop->subtracts_step;
    return rises == (loop->comparison == NODE_LESS || loop->comparison == NODE_LESS_EQUAL);
}

static bool check_operands(const Node *statement, const CountedLoop *loop, FormFault *fault) {
    const Type *type = loop->variable->type;
    if (type->kind != TYPE_INTEGER && type->kind != TYPE_POINTER)
        return refuse(fault, statement->kids[2], "the loop variable must be an integer or a pointer");
    if (node_search(loop->limit, changes_each_time, loop->variable))
        return refuse(fault, loop->limit, "the limit must not change from one iteration to the next");
    if (loop->step && node_search(loop->step, changes_each_time, loop->variable))
        return refuse(fault, loop->step, "the step must not change from one iteration to the next");
    if (loop->step && !(loop->step->type && type_is_integer(loop->step->type)))
        return refuse(fault, loop->step, "the step must be an integer");
    if (!steps_towards_limit(loop))
        return refuse(fault, statement->kids[2], "the step must move the loop variable towards its limit");
    return true;
}

bool match_counted_loop(const Node *statement, CountedLoop *loop, FormFault *fault) {
    statement = sole_statement(statement);
    if (statement->kind != NODE_FOR)
        return refuse(fault, statement, "it must be a 'for' loop");
    const Node *init = statement->kids[0], *condition = statement->kids[1], *step = statement->kids[2];
    *loop = (CountedLoop){.body = statement->kids[3]};
    if (!step || !match_loop_step(step, loop))
        return refuse(fault, step ? step : statement, "the step must add to or subtract from one variable");
    if (init && !match_init(init, loop))
        return refuse(fault, init, "the initialisation must set the loop variable and nothing else");
    if (!condition || !match_condition(condition, loop))
        return refuse(fault, condition ? condition : statement,
                      "the condition must compare the loop variable with a limit by <, <=, >, >= or !=");
    return check_operands(statement, loop, fault);
}

static bool changes_variable(const Node *node, const void *variable) {
    return node_stores(node->kind) && is_variable(node->kids[0], variable);
}

const Node *start_of_index(const Node *statement) {
    if (statement->kind != NODE_FOR || !statement->kids[0])
        return NULL;
    const Node *init = sole_statement(statement->kids[0]);
    const Node *start = init->kind == NODE_EXPRESSION_STATEMENT ? init->kids[0] : init;
    bool sets_variable = start->kind == NODE_ASSIGN && start->kids[0]->kind == NODE_VAR;
    return sets_variable && node_search(statement->kids[2], changes_variable, start->kids[0]->symbol) ? start : NULL;
}

bool is_empty_statement(const Node *statement) {
    return statement->kind == NODE_BLOCK && statement->kid_count == 0;
}

const Node *sole_statement(const Node *statement) {
    if (statement->kind != NODE_BLOCK)
        return statement;
    const Node *sole = NULL;
    for (int i = 0; i < statement->kid_count; i++) {
        if (is_empty_statement(statement->kids[i]))
            continue;
        if (sole)
            return statement;
        sole = statement->kids[i];
    }
    return sole ? sole_statement(sole) : statement;
}

const Node *nested_loop(const Node *body, bool force) {
    body = sole_statement(body);
    if (body->kind == NODE_FOR)
        return body;
    if (!force || body->kind != NODE_BLOCK)
        return NULL;
    const Node *loop = NULL;
    for (int i = 0; i < body->kid_count; i++) {
        if (body->kids[i]->kind != NODE_FOR)
            continue;
        if (loop)
            return NULL;
        loop = body->kids[i];
    }
    return loop;
}
