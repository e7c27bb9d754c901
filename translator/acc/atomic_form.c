#include "translator/acc/forms.h"

#include "translator/acc/access.h"

static bool is_atomic_operator(NodeKind kind) {
    switch (kind) {
    case NODE_ADD:
    case NODE_SUBTRACT:
    case NODE_MULTIPLY:
    case NODE_DIVIDE:
    case NODE_BIT_AND:
    case NODE_BIT_OR:
    case NODE_BIT_XOR:
    case NODE_SHIFT_LEFT:
    case NODE_SHIFT_RIGHT:
        return true;
    default:
        return false;
    }
}

static bool is_location(const Node *node) {
    switch (node->kind) {
    case NODE_VAR:
    case NODE_SUBSCRIPT:
    case NODE_MEMBER:
    case NODE_DEREFERENCE:
    case NODE_REAL_PART:
    case NODE_IMAGINARY_PART:
        return true;
    default:
        return false;
    }
}

/* The operator that joins a and b when (x INNER a) OUTER b is written as x INNER (a . b), or NODE_KIND_COUNT. */
static NodeKind regrouped_operator(NodeKind inner, NodeKind outer) {
    if ((inner == NODE_ADD || inner == NODE_SUBTRACT) && (outer == NODE_ADD || outer == NODE_SUBTRACT))
        return inner == outer ? NODE_ADD : NODE_SUBTRACT;
    bool associates = inner == NODE_MULTIPLY || inner == NODE_BIT_AND || inner == NODE_BIT_OR || inner == NODE_BIT_XOR;
    return associates && inner == outer ? inner : NODE_KIND_COUNT;
}

/* The cast keeps the operands from being combined in a narrower type than the source did. */
static Node *join_operands(Arena *arena, NodeKind operation, Node *first, const Node *value) {
    Node *cast = node_new(arena, NODE_CAST, first->loc, 1);
    cast->type = value->type->kind == TYPE_POINTER ? type_basic(BASIC_LONG) : value->type;
    cast->kids[0] = first;
    Node *joined = node_new(arena, operation, value->loc, 2);
    joined->type = type_common(arena, cast->type, value->kids[1]->type);
    joined->kids[0] = cast;
    joined->kids[1] = value->kids[1];
    return joined;
}

/* For `target OPERATION operand`, which x + a - b also is, returns the operand. */
static Node *operand_after_target(Arena *arena, const Node *value, AtomicForm *form) {
    if (!is_atomic_operator(value->kind))
        return NULL;
    if (node_equal(value->kids[0], form->target)) {
        form->operation = value->kind;
        return value->kids[1];
    }
    Node *first = operand_after_target(arena, value->kids[0], form);
    NodeKind joining = first ? regrouped_operator(form->operation, value->kind) : NODE_KIND_COUNT;
    if (joining == NODE_KIND_COUNT || !type_is_arithmetic(value->kids[1]->type))
        return NULL;
    return join_operands(arena, joining, first, value);
}

static bool is_same(const Node *node, const void *other) {
    return node_equal(node, other);
}

static bool match_update(Arena *arena, const Node *store, AtomicForm *form) {
    if (!store || !node_stores(store->kind))
        return false;
    *form = (AtomicForm){.target = store->kids[0], .stores = true};
    if (store->kind != NODE_ASSIGN) {
        form->operation = node_applied_operator(store->kind);
        form->operand = store->kid_count == 2 ? store->kids[1] : NULL;
        return is_atomic_operator(form->operation);
    }
    const Node *value = store->kids[1];
    form->operand = operand_after_target(arena, value, form);
    if (form->operand)
        return true;
    if (!is_atomic_operator(value->kind) || !node_equal(value->kids[1], form->target)) {
        form->new_value = value;
        return node_search(value, is_same, form->target);
    }
    form->operation = value->kind;
    form->operand = value->kids[0];
    form->operand_is_first = true;
    return true;
}

static bool is_assignment(const Node *node) {
    return node && node->kind == NODE_ASSIGN;
}

static bool match_write(const Node *store, AtomicForm *form) {
    if (!is_assignment(store))
        return false;
    *form = (AtomicForm){.target = store->kids[0], .stores = true, .operation = NODE_ASSIGN, .operand = store->kids[1]};
    return true;
}

static bool match_read(const Node *read, AtomicForm *form) {
    if (!is_assignment(read))
        return false;
    *form = (AtomicForm){.target = read->kids[1], .capture = read->kids[0]};
    return is_location(form->target);
}

static bool match_store(Arena *arena, const Node *store, AtomicForm *form) {
    return match_update(arena, store, form) || match_write(store, form);
}

static bool match_capture_expression(Arena *arena, const Node *capture, AtomicForm *form) {
    if (!is_assignment(capture) || !match_store(arena, capture->kids[1], form))
        return false;
    NodeKind kind = capture->kids[1]->kind;
    form->capture = capture->kids[0];
    form->captures_new_value = kind != NODE_POST_INCREMENT && kind != NODE_POST_DECREMENT;
    return true;
}

static bool match_capture_pair(Arena *arena, const Node *read, const Node *store, AtomicForm *form) {
    if (!is_assignment(read) || !match_store(arena, store, form))
        return false;
    form->capture = read->kids[0];
    return node_equal(read->kids[1], form->target);
}

static const Node *expression_of(const Node *statement) {
    statement = sole_statement(statement);
    return statement->kind == NODE_EXPRESSION_STATEMENT ? statement->kids[0] : NULL;
}

static bool match_capture_block(Arena *arena, const Node *block, AtomicForm *form) {
    const Node *steps[2];
    int count = 0;
    for (int i = 0; i < block->kid_count; i++) {
        if (is_empty_statement(block->kids[i]))
            continue;
        if (count == 2)
            return false;
        steps[count++] = expression_of(block->kids[i]);
    }
    if (count < 2)
        return false;
    if (match_capture_pair(arena, steps[0], steps[1], form))
        return true;
    bool matches = match_capture_pair(arena, steps[1], steps[0], form);
    form->captures_new_value = true;
    return matches;
}

/* Returns what the statement should have been, or NULL if it is that. */
static const char *match_shape(Arena *arena, const Directive *directive, const Node *statement, AtomicForm *form) {
    const Node *expression = expression_of(statement);
    if (directive_find(directive, CLAUSE_READ))
        return match_read(expression, form) ? NULL : "'atomic read' needs a statement of the form 'v = x'";
    if (directive_find(directive, CLAUSE_WRITE))
        return match_write(expression, form) ? NULL : "'atomic write' needs a statement of the form 'x = expr'";
    if (!directive_find(directive, CLAUSE_CAPTURE))
        return match_update(arena, expression, form) ? NULL
                                                     : "'atomic update' needs a statement that computes x from x with "
                                                       "one operator, such as 'x = x + expr'";
    bool matches = statement->kind == NODE_BLOCK ? match_capture_block(arena, statement, form)
                                                 : match_capture_expression(arena, expression, form);
    return matches ? NULL : "'atomic capture' needs 'v = ' and an update of x, or a block of 'v = x;' and one update";
}

static const char *misused_operand(const AtomicForm *form, const Node *statement) {
    if (!type_is_scalar(form->target->type) || (form->capture && !type_is_scalar(form->capture->type)))
        return "'atomic' works only on scalars";
    if (form->operand && node_search(form->operand, is_same, form->target))
        return "the expression in an 'atomic' statement must not read the location that it changes";
    if (!form->capture)
        return NULL;
    /* Within one expression the capture is the last thing to happen, so there it may also be an input. */
    bool is_input = statement->kind == NODE_BLOCK &&
                    (node_search(form->target, is_same, form->capture) ||
                     node_search(form->new_value ? form->new_value : form->operand, is_same, form->capture));
    if (is_input || node_equal(form->capture, form->target))
        return "an 'atomic' statement must not read the location that captures the value";
    return NULL;
}

static bool is_opaque(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_OPAQUE;
}

bool match_atomic(Arena *arena, const Node *directive, AtomicForm *form, FormFault *fault) {
    const Node *statement = sole_statement(directive->kids[0]);
    const Node *opaque = node_search(statement, is_opaque, NULL);
    if (opaque) {
        *fault = (FormFault){opaque->loc, opaque->text};
        return false;
    }
    const char *text = match_shape(arena, directive->directive, statement, form);
    *fault = (FormFault){statement->loc, text ? text : misused_operand(form, statement)};
    return !fault->text;
}
