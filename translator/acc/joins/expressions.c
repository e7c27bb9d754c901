/* The expressions of a run's host code. What is fixed in them becomes an argument, and what changes a number of the
 * device's.
 *     alpha = p->scale / dot(n, x, y)   =>   alpha = scale / ({ ... }) */
#include "translator/acc/access.h"
#include "translator/acc/joins/joiner.h"

#include <string.h>

Node *joined_node(Joiner *j, const Node *node) {
    Node *copy = node_new(j->arena, node->kind, node->loc, node->kid_count);
    copy->type = node->type && node->type->kind != TYPE_VOID ? fixed_type(node->type) : node->type;
    return copy;
}

Node *mention_of(Joiner *j, Symbol *number) {
    Node *mention = node_new(j->arena, NODE_VAR, j->loc, 0);
    mention->symbol = number;
    mention->type = number->type;
    return mention;
}

static Node *mention_of_fixed(Joiner *j, const Node *node, const Fixed *value) {
    if (value->kind == FIXED_NUMBER) {
        Node *literal = node_new(j->arena, type_is_integer(value->type) ? NODE_INTEGER : NODE_REAL, node->loc, 0);
        literal->type = value->type;
        literal->integer = value->integer;
        literal->real = value->real;
        return literal;
    }
    JoinArgument *argument =
        argument_for(j, node->kind == NODE_VAR ? node->symbol->name : "value", PASS_BY_VALUE, value);
    if (!argument->symbol)
        argument->symbol = new_number(j, argument->name, value->type);
    return mention_of(j, argument->symbol);
}

Node *join_uncertain(Joiner *j, const Node *node, Node *(*join)(Joiner *j, const Node *node)) {
    bool was_certain = j->is_certain;
    int jump_count = j->jump_count;
    int assigned_count = j->assigned_pointers.count;
    j->is_certain = false;
    Node *joined = node ? join(j, node) : NULL;
    j->assigned_pointers.count = assigned_count;
    j->is_certain = was_certain && j->jump_count == jump_count;
    return joined;
}

/* These have one right answer, so that the device's is the host's. */
static bool is_exact_function(const Symbol *function) {
    static const char names[] = " abs labs llabs ceil ceilf copysign copysignf fabs fabsf floor floorf fmax fmaxf fmin "
                                "fminf round roundf sqrt sqrtf trunc truncf isnan isinf isinf_sign isfinite expect ";
    const char *name = function->name;
    if (strncmp(name, "__builtin_", strlen("__builtin_")) == 0)
        name += strlen("__builtin_");
    for (const char *found = names; function->is_builtin && (found = strstr(found + 1, name));)
        if (found[-1] == ' ' && found[strlen(name)] == ' ')
            return true;
    return false;
}

static Node *join_operands(Joiner *j, const Node *node, int first) {
    Node *copy = joined_node(j, node);
    bool may_skip = node->kind == NODE_AND || node->kind == NODE_OR || node->kind == NODE_CONDITIONAL;
    for (int i = first; i < node->kid_count; i++)
        copy->kids[i] =
            i > 0 && may_skip ? join_uncertain(j, node->kids[i], join_expression) : join_expression(j, node->kids[i]);
    return copy;
}

static Node *join_any_call(Joiner *j, const Node *call) {
    const Node *callee = call->kids[0];
    if (callee->kind != NODE_VAR || callee->symbol->kind != SYMBOL_FUNCTION)
        refuse_run(j, "the host calls a function through a pointer");
    if (callee->symbol->definition || !is_exact_function(callee->symbol))
        return join_call(j, call);
    Node *copy = join_operands(j, call, 1);
    copy->kids[0] = call->kids[0];
    return copy;
}

static Node *join_store(Joiner *j, const Node *node) {
    const Fixed *first = node->kind == NODE_ASSIGN ? first_value(j, node->kids[1]) : NULL;
    Node *copy = join_operands(j, node, 1);
    Scalar changed = change_scalar(j, node->kids[0], first);
    copy->kids[0] = mention_of(j, changed.number);
    if (node->type->kind == TYPE_POINTER && node->kind != NODE_ASSIGN)
        refuse_run(j, "the host moves the pointer '%s'", changed.number->name);
    if (node->type->kind == TYPE_POINTER)
        store_pointer(j, changed, pointer_values(j, node->kids[1]));
    return copy;
}

static Node *join_read(Joiner *j, const Node *place) {
    Symbol *number = read_scalar(j, place).number;
    if (!number)
        refuse_unknown(j, "a place that the host reads");
    return mention_of(j, number);
}

static bool is_operator(NodeKind kind) {
    return kind == NODE_CAST || kind == NODE_NEGATE || kind == NODE_NOT || kind == NODE_COMPLEMENT ||
           (kind >= NODE_ADD && kind <= NODE_CONDITIONAL);
}

Node *join_expression(Joiner *j, const Node *node) {
    const Fixed *value = fixed_value(j, node);
    if (value)
        return mention_of_fixed(j, node, value);
    if (node_stores(node->kind))
        return join_store(j, node);
    if (node->kind == NODE_CALL)
        return join_any_call(j, node);
    bool is_place = node->kind == NODE_VAR || node->kind == NODE_MEMBER || selects_element(node);
    bool passes_pointer_on =
        node->type->kind == TYPE_POINTER && (is_place || node->kind == NODE_CAST || node->kind == NODE_CONDITIONAL);
    if (node->type->kind != TYPE_VOID && !is_plain_number(node->type) && !passes_pointer_on)
        refuse_run(j, "the host computes a value of type %s", type_describe(j->arena, node->type));
    if (is_place)
        return join_read(j, node);
    if (node->kind == NODE_REAL)
        return (Node *)node;
    if (node->kind == NODE_STATEMENT_EXPRESSION)
        return join_statement_expression(j, node);
    if (!is_operator(node->kind) || (node->kind == NODE_SUBTRACT && !is_plain_number(node->kids[0]->type)))
        refuse_run(j, "the host does more than arithmetic");
    return join_operands(j, node, 0);
}
