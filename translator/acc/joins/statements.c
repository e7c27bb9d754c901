/* The statements of a run's host code, with the functions that it calls spelt out.
 *     f(a)   =>   ({ parameter = a; body; exit: result; }) */
#include "translator/acc/joins/joiner.h"

static Node *join_statement(Joiner *j, const Node *node);

static Node *node_with(Joiner *j, NodeKind kind, Symbol *symbol, Node *kid) {
    Node *node = node_new(j->arena, kind, j->loc, node_kid_count(kind));
    node->symbol = symbol;
    if (node->kid_count)
        node->kids[0] = kid;
    return node;
}

static Node *block_of(Joiner *j, NodeList statements) {
    Node *block = node_new(j->arena, NODE_BLOCK, j->loc, statements.count);
    LIST_FOR (statement, statements)
        block->kids[statement_index] = statement;
    return block;
}

static Node *nothing(Joiner *j) {
    return block_of(j, (NodeList){0});
}

Node *join_statements(Joiner *j, Node *const *statements, int count) {
    NodeList joined = {0};
    for (int i = 0; i < count; i++)
        LIST_PUSH(j->arena, joined, join_statement(j, statements[i]));
    return block_of(j, joined);
}

/* Its last statement gives the value, so that one must stay even if it only defines a local. */
Node *join_statement_expression(Joiner *j, const Node *node) {
    const Node *block = node->kids[0];
    NodeList code = {0};
    for (int i = 0; i < block->kid_count; i++) {
        const Node *statement = block->kids[i];
        bool gives_value = i + 1 == block->kid_count && statement->kind == NODE_EXPRESSION_STATEMENT;
        LIST_PUSH(j->arena, code,
                  gives_value ? node_with(j, statement->kind, NULL, join_expression(j, statement->kids[0]))
                              : join_statement(j, statement));
    }
    Node *copy = joined_node(j, node);
    copy->kids[0] = block_of(j, code);
    return copy;
}

/* An initialiser or an argument: its value if that is fixed, and its code unless the variable is fixed too. */
typedef struct Initial {
    const Fixed *value;
    Node *code;
    FixedList pointers; /* What that code may give a pointer. */
} Initial;

static Initial evaluate(Joiner *j, const Node *expression, const Symbol *variable) {
    if (!expression || !(is_plain_number(variable->type) || variable->type->kind == TYPE_POINTER))
        return (Initial){0};
    const Fixed *value = fixed_value_as(j, expression, variable->type);
    if (value && !map_get(&j->lessons->varies, variable))
        return (Initial){.value = value};
    Node *code = join_expression(j, expression);
    return (Initial){value, code,
                     variable->type->kind == TYPE_POINTER ? pointer_values(j, expression) : (FixedList){0}};
}

static Node *declare(Joiner *j, const Symbol *variable, Initial initial) {
    look_at(j, &(Node){.kind = NODE_VAR, .type = variable->type});
    Symbol *number = declare_local(j, variable, initial.code != NULL, initial.value);
    if (initial.pointers.count)
        declare_pointer(j, number, initial.pointers);
    return number ? node_with(j, NODE_DECLARATION, number, initial.code) : nothing(j);
}

/* After a call or a loop, the host is where it was before, whichever way it took. */
static void leave_statement(Joiner *j, const Joiner *before) {
    j->activation = before->activation;
    j->loc = before->loc;
    j->plain_call = before->plain_call;
    j->loop_depth = before->loop_depth;
    j->is_certain = before->is_certain;
    j->jump_count = before->jump_count;
    j->assumptions.count = before->assumptions.count;
    j->assigned_pointers.count = before->assigned_pointers.count;
}

static void check_callee(Joiner *j, const Node *call) {
    const Symbol *function = call->kids[0]->symbol;
    const Type *result = function->type->base;
    if (!function->definition || function->is_builtin || function->type->is_variadic ||
        call->kid_count != function->definition->kid_count || !(result->kind == TYPE_VOID || is_plain_number(result)))
        refuse_run(j, "the host calls '%s'", function->name);
    const char *obstacle = function_obstacle(j->survey, function);
    if (obstacle)
        refuse_run(j, "the host calls '%s', which has %s", function->name, obstacle);
    for (const Activation *active = j->activation; active; active = active->caller)
        if (active->function == function->definition)
            refuse_run(j, "'%s' calls itself", function->name);
}

static void join_body(Joiner *j, const Node *function, const Initial *arguments, NodeList *code) {
    Activation *callee = j->activation;
    int parameter_count = function->kid_count - 1;
    if (callee->result)
        LIST_PUSH(j->arena, *code, node_with(j, NODE_DECLARATION, callee->result, NULL));
    for (int i = 0; i < parameter_count; i++)
        LIST_PUSH(j->arena, *code, declare(j, function->kids[i]->symbol, arguments[i]));
    LIST_PUSH(j->arena, *code, join_statement(j, function->kids[parameter_count]));
    if (callee->exit)
        LIST_PUSH(j->arena, *code, node_with(j, NODE_LABEL, callee->exit, NULL));
    if (callee->result)
        LIST_PUSH(j->arena, *code, node_with(j, NODE_EXPRESSION_STATEMENT, NULL, mention_of(j, callee->result)));
}

Node *join_call(Joiner *j, const Node *call) {
    check_callee(j, call);
    const Node *function = call->kids[0]->symbol->definition;
    Initial *arguments = arena_alloc(j->arena, (size_t)call->kid_count * sizeof *arguments);
    for (int i = 1; i < call->kid_count; i++)
        arguments[i - 1] = evaluate(j, call->kids[i], function->kids[i - 1]->symbol);
    Activation callee = {j->activation, .function = function};
    const Type *result = function->symbol->type->base;
    callee.result = result->kind == TYPE_VOID ? NULL : new_number(j, "result", result);
    const Joiner before = *j;
    NodeList code = {0};
    j->activation = &callee;
    if (!j->plain_call && !starts_regions(j->survey, function))
        j->plain_call = call;
    join_body(j, function, arguments, &code);
    leave_statement(j, &before);
    Node *value = node_with(j, NODE_STATEMENT_EXPRESSION, NULL, block_of(j, code));
    value->type = callee.result ? callee.result->type : result;
    return value;
}

static void note_jump(Joiner *j) {
    j->jump_count++;
    j->is_certain = false;
}

static bool ends_function(const Node *function, const Node *statement) {
    const Node *body = function->kids[function->kid_count - 1];
    return body->kid_count && body->kids[body->kid_count - 1] == statement;
}

static Node *join_return(Joiner *j, const Node *node) {
    Activation *activation = j->activation;
    if (!activation->caller)
        refuse_run(j, "the host returns");
    NodeList code = {0};
    Node *value = node->kids[0] ? join_expression(j, node->kids[0]) : NULL;
    if (value && activation->result) {
        Node *assignment = node_with(j, NODE_ASSIGN, NULL, mention_of(j, activation->result));
        assignment->kids[1] = value;
        assignment->type = activation->result->type;
        value = assignment;
    }
    if (value)
        LIST_PUSH(j->arena, code, node_with(j, NODE_EXPRESSION_STATEMENT, NULL, value));
    if (!ends_function(activation->function, node)) {
        if (!activation->exit)
            activation->exit = ARENA_NEW(j->arena, Symbol);
        LIST_PUSH(j->arena, code, node_with(j, NODE_GOTO, activation->exit, NULL));
        activation->return_count++;
        note_jump(j);
    }
    return block_of(j, code);
}

static Node *join_branch(Joiner *j, const Node *branch, bool is_avoidable) {
    const Node *outer = j->avoidable;
    if (is_avoidable && branch && j->survey->allows_hope && !starts_regions(j->survey, branch))
        j->avoidable = branch;
    Node *joined = join_uncertain(j, branch, join_statement);
    j->avoidable = outer;
    return joined;
}

/* Under `if (verbose)` or in an assertion, the host seldom gets to what cannot be joined. */
static Node *join_if(Joiner *j, const Node *node) {
    const Fixed *test = fixed_value(j, node->kids[0]);
    for (int branch = 1; test && branch <= 2; branch++) {
        bool is_dead = test->kind == FIXED_NUMBER && (test->integer || test->real != 0) == (branch == 2);
        if (!is_dead && !(node->kids[branch] && map_get(&j->lessons->avoided, node->kids[branch])))
            continue;
        const Fixed *zero = fixed_integer(j, 0);
        require_fixed(fixed_operation(j, branch == 1 ? NODE_EQUAL : NODE_NOT_EQUAL, type_basic(BASIC_INT), test, zero));
        j->is_hopeful |= !is_dead;
        const Node *other = node->kids[branch == 1 ? 2 : 1];
        return other ? join_statement(j, other) : nothing(j);
    }
    Node *copy = joined_node(j, node);
    copy->kids[0] = join_expression(j, node->kids[0]);
    copy->kids[1] = join_branch(j, node->kids[1], test != NULL);
    copy->kids[2] = join_branch(j, node->kids[2], test != NULL);
    return copy;
}

static Node *join_first_test(Joiner *j, const Node *test) {
    const Fixed *enters = first_value(j, test);
    Node *joined = join_expression(j, test);
    if (enters)
        LIST_PUSH(j->arena, j->assumptions, enters);
    else
        j->is_certain = false;
    return joined;
}

static void join_rounds(Joiner *j, const Node *loop, Node *copy) {
    int body = loop->kind == NODE_DO ? 0 : loop->kid_count - 1, test = loop->kind != NODE_WHILE;
    if (loop->kind != NODE_DO && loop->kids[test])
        copy->kids[test] = join_first_test(j, loop->kids[test]);
    int assigned_count = j->assigned_pointers.count;
    j->activation->loop_depth++;
    copy->kids[body] = join_statement(j, loop->kids[body]);
    j->activation->loop_depth--;
    j->assigned_pointers.count = assigned_count;
    j->loc = loop->loc;
    int last = loop->kind == NODE_FOR ? 2 : test;
    if (loop->kind != NODE_WHILE && loop->kids[last])
        copy->kids[last] = join_expression(j, loop->kids[last]);
}

static Node *join_loop(Joiner *j, const Node *loop) {
    int64_t again;
    bool repeats = loop->kind != NODE_DO || !node_constant_integer(loop->kids[1], &again) || again;
    Node *copy = joined_node(j, loop);
    if (loop->kind == NODE_FOR && loop->kids[0])
        copy->kids[0] = join_statement(j, loop->kids[0]);
    const Joiner before = *j;
    int return_count = j->activation->return_count;
    j->loop_depth += repeats;
    join_rounds(j, loop, copy);
    /* Every thread of the device would run it, and each is far slower than the host. */
    if (repeats && j->part_count == before.part_count)
        refuse_run(j, "the host runs a loop of its own");
    forget_stores(j, before.written.count);
    leave_statement(j, &before);
    if (j->activation->return_count != return_count)
        note_jump(j);
    return copy;
}

static Node *join_expression_statement(Joiner *j, const Node *node) {
    const Node *expression = node->kids[0];
    if (expression->kind == NODE_ASSIGN && is_declared_in_run(j, expression->kids[0]) &&
        define_local(j, expression->kids[0], fixed_value_as(j, expression->kids[1], expression->type)))
        return nothing(j);
    return node_with(j, NODE_EXPRESSION_STATEMENT, NULL, join_expression(j, expression));
}

static Node *join_directive(Joiner *j, const Node *node) {
    DirectiveKind kind = node->directive->kind;
    if (directive_is_compute(kind))
        return join_compute(j, node);
    if (kind != DIRECTIVE_DATA && kind != DIRECTIVE_WAIT)
        refuse_run(j, "the host carries out the '%s' directive", directive_name(kind));
    join_clauses(j, node);
    return kind == DIRECTIVE_DATA ? join_statement(j, node->kids[0]) : nothing(j);
}

static Node *join_statement(Joiner *j, const Node *node) {
    j->loc = node->loc;
    look_at(j, node);
    switch (node->kind) {
    case NODE_BLOCK:
        return join_statements(j, node->kids, node->kid_count);
    case NODE_DECLARATION:
        return node->symbol->is_file_scope ? nothing(j)
                                           : declare(j, node->symbol, evaluate(j, node->kids[0], node->symbol));
    case NODE_EXPRESSION_STATEMENT:
        return join_expression_statement(j, node);
    case NODE_IF:
        return join_if(j, node);
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        return join_loop(j, node);
    case NODE_BREAK:
    case NODE_CONTINUE:
        if (!j->activation->loop_depth)
            refuse_run(j, "the host jumps out");
        note_jump(j);
        return joined_node(j, node);
    case NODE_RETURN:
        return join_return(j, node);
    case NODE_DIRECTIVE:
        return join_directive(j, node);
    default:
        refuse_run(j, "the host has a switch, a goto or a label");
    }
}
