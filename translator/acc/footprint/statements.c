/* When each statement is reached. */
#include "translator/acc/footprint/walker.h"

#include "translator/acc/access.h"
#include "translator/acc/exits.h"
#include "translator/acc/outline.h"

void doubt_reach(Walker *walker, const char *what, const Node *node) {
    const char *doubt = arena_format(walker->arena, "%s at line %d", what, node->loc.line);
    walker->is_reached = term_and(walker->terms, walker->is_reached, term_unknown(walker->terms, TRUTH_TERM, doubt));
}

void visit_branches(Walker *walker, const Term *truth, const Node *const branches[2], Value values[2]) {
    Terms *terms = walker->terms;
    const Term *is_entered = walker->is_reached, *is_left[2];
    const Binding *before = walker->bindings, *after[2];
    bool has_jumps = false;
    for (int i = 0; i < 2; i++) {
        const Term *is_taken = term_and(terms, is_entered, i ? term_not(terms, truth) : truth);
        walker->is_reached = is_taken;
        walker->bindings = before;
        if (branches[i] && values)
            values[i] = visit_expression(walker, branches[i]);
        else if (branches[i])
            visit_statement(walker, branches[i]);
        is_left[i] = walker->is_reached;
        after[i] = walker->bindings;
        has_jumps |= is_left[i] != is_taken;
    }
    merge_bindings(walker, before, truth, after[0]);
    walker->is_reached = has_jumps ? term_or(terms, is_left[0], is_left[1]) : is_entered;
}

static bool is_any_label(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_LABEL;
}

bool may_skip_part(const Node *body) {
    return find_loose_jump(body, NODE_CONTINUE) || node_search(body, is_any_label, NULL);
}

void visit_body(Walker *walker, const Node *body, bool is_switch) {
    const Node *jump = find_loose_jump(body, NODE_BREAK);
    jump = jump ? jump : find_goto_out(body);
    if (jump)
        doubt_reach(walker, "the jump", jump);
    JumpScope outer = walker->scope;
    walker->scope = (JumpScope){body, walker->is_reached, is_switch};
    visit_statement(walker, body);
    walker->scope = outer;
}

void leave_repeated(Walker *walker, const Node *statement, const Term *is_entered) {
    const Node *jump = find_goto_out(statement);
    if (!jump && statement->kind == NODE_SWITCH)
        jump = find_loose_jump(statement, NODE_CONTINUE);
    walker->is_reached = is_entered;
    if (jump)
        doubt_reach(walker, "the jump", jump);
    forget_changes(walker, statement, "changes in a loop or a switch");
}

static void visit_switch(Walker *walker, const Node *node) {
    const Term *is_entered = walker->is_reached;
    visit_number(walker, node->kids[0]);
    doubt_reach(walker, "the switch", node);
    visit_body(walker, node->kids[1], true);
    leave_repeated(walker, node, is_entered);
}

typedef struct JumpCount {
    const Symbol *label;
    int count;
} JumpCount;

static bool count_jump(const Node *node, void *state) {
    JumpCount *jumps = state;
    jumps->count += node->kind == NODE_GOTO && node->symbol == jumps->label;
    return true;
}

static int count_jumps(const Node *statement, const Symbol *label) {
    JumpCount jumps = {label, 0};
    node_walk(statement, count_jump, &jumps);
    return jumps.count;
}

/* Control may come from anywhere in the scope, with any values of what the scope changes. */
static void visit_label(Walker *walker, const Node *node) {
    const Node *scope = walker->scope.statement;
    bool is_case = node->kind != NODE_LABEL;
    int jumps = is_case ? 1 : count_jumps(walker->region->node, node->symbol);
    if (is_case ? !walker->scope.is_switch : count_jumps(scope, node->symbol) != jumps)
        walker->footprint->failure = arena_format(walker->arena, "a jump enters a loop at line %d", node->loc.line);
    if (jumps) {
        walker->is_reached = walker->scope.is_entered;
        doubt_reach(walker, "the jump to the label", node);
        forget_changes(walker, scope, "changes on the way to a label");
    }
    visit_statement(walker, node->kids[node->kid_count - 1]);
}

typedef struct Mentions {
    Walker *walker;
    const Node *directive;
    bool includes_objects;
} Mentions;

static bool escape_mention(const Node *node, void *state) {
    const Mentions *mentions = state;
    if (node->kind != NODE_VAR || node->symbol->kind != SYMBOL_VARIABLE || type_is_arithmetic(node->type))
        return true;
    if (mentions->includes_objects || node->type->kind == TYPE_POINTER)
        escape(mentions->walker, (Value){.array = array_of(mentions->walker, node->symbol)},
               "it is named in the directive", mentions->directive);
    return true;
}

static bool concerns_device_code(const Clause *clause) {
    return clause_privatises(clause) || clause->kind == CLAUSE_REDUCTION || clause->kind == CLAUSE_GANG ||
           clause->kind == CLAUSE_WORKER || clause->kind == CLAUSE_VECTOR || clause->kind == CLAUSE_TILE;
}

/* A cache directive may load more than the loop reads, which does no harm in an object, as that has all its space. */
static void escape_operands(Walker *walker, const Node *node) {
    Mentions mentions = {walker, node, node->directive->kind != DIRECTIVE_CACHE};
    LIST_FOR (clause, node->directive->clauses) {
        if (node == walker->region->node && !concerns_device_code(clause))
            continue;
        LIST_FOR (operand, clause->operands)
            node_walk(operand->expression, escape_mention, &mentions);
    }
}

static void visit_directive(Walker *walker, const Node *node) {
    const Clause *collapse = directive_find(node->directive, CLAUSE_COLLAPSE);
    const Term *is_entered = walker->is_reached;
    escape_operands(walker, node);
    if (!collapse || !(collapse->modifiers & MODIFIER_FORCE)) {
        visit_statement(walker, node->kids[0]);
        return;
    }
    /* The code between such loops does not run if the inner one is empty. */
    doubt_reach(walker, "the forced collapse", node);
    visit_statement(walker, node->kids[0]);
    walker->is_reached = is_entered;
}

static void visit_declaration(Walker *walker, const Node *node) {
    const Symbol *variable = node->symbol;
    for (const Type *type = variable->type; type; type = type->base)
        if (type->kind == TYPE_ARRAY && type->length_expression)
            node_walk(type->length_expression, escape_mention, &(Mentions){walker, node, true});
    if (!node->kids[0] || variable->is_file_scope)
        return;
    Value value = visit_expression(walker, node->kids[0]);
    if (type_is_scalar(variable->type) && variable->storage != STORAGE_STATIC)
        bind(walker, variable, converted(walker, value, variable->type), node);
}

static void visit_block(Walker *walker, const Node *block) {
    bool is_outermost = walker->scope.statement == walker->region->node->kids[0] && term_is(walker->is_reached, 1);
    for (int i = 0; i < block->kid_count; i++) {
        walker->phase += is_outermost;
        visit_statement(walker, block->kids[i]);
    }
}

void visit_statement(Walker *walker, const Node *node) {
    if (!node || !may_go_on(walker))
        return;
    switch (node->kind) {
    case NODE_BLOCK:
        visit_block(walker, node);
        break;
    case NODE_DECLARATION:
        visit_declaration(walker, node);
        break;
    case NODE_EXPRESSION_STATEMENT:
        visit_expression(walker, node->kids[0]);
        break;
    case NODE_IF:
        visit_branches(walker, visit_test(walker, node->kids[0]), (const Node *[]){node->kids[1], node->kids[2]}, NULL);
        break;
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        visit_loop(walker, node);
        break;
    case NODE_SWITCH:
        visit_switch(walker, node);
        break;
    case NODE_CASE:
    case NODE_DEFAULT:
    case NODE_LABEL:
        visit_label(walker, node);
        break;
    case NODE_GOTO:
    case NODE_BREAK:
    case NODE_CONTINUE:
        walker->is_reached = term_constant(walker->terms, TRUTH_TERM, 0);
        break;
    case NODE_DIRECTIVE:
        visit_directive(walker, node);
        break;
    default:
        walker->footprint->failure =
            arena_format(walker->arena, "the statement at line %d is not followed", node->loc.line);
    }
}
