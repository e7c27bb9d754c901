/* The host statements around a program unit's compute constructs, as far as they are about numbers alone. They become a
 * function that nothing calls, in which the compiler looks for regions to join. Every other statement is an opaque node
 * there, and so is each directive. */
#include "frontend/fortran/lower/program.h"

static const char not_scalar[] = "the host does more than arithmetic on plain variables";

static bool is_plain_variable(const FExpr *designator) {
    const unsigned unusual =
        F_BIT(F_POINTER) | F_BIT(F_ALLOCATABLE) | F_BIT(F_OPTIONAL) | F_BIT(F_VOLATILE) | F_BIT(F_PARAMETER);
    const FEntity *entity = designator->entity;
    if (!entity || designator->rank || (entity->attributes & unusual))
        return false;
    return designator->kind == FX_COMPONENT ? is_plain_variable(designator->operands[0])
                                            : designator->kind == FX_NAME && entity->kind == FE_VARIABLE;
}

static bool is_arithmetic(const FExpr *resolved) {
    if (!resolved)
        return true;
    FBaseType base = resolved->type ? resolved->type->base : F_NO_TYPE;
    if (resolved->rank || (base != F_INTEGER && base != F_REAL && base != F_LOGICAL))
        return false;
    if (resolved->kind == FX_NAME || resolved->kind == FX_COMPONENT)
        return is_plain_variable(resolved);
    LIST_FOR (argument, resolved->arguments)
        if (!is_arithmetic(argument))
            return false;
    FExprKind kind = resolved->kind;
    return (kind == FX_CONSTANT || kind == FX_UNARY || kind == FX_BINARY || kind == FX_PARENTHESES ||
            kind == FX_INTRINSIC) &&
           is_arithmetic(resolved->operands[0]) && is_arithmetic(resolved->operands[1]);
}

static FExpr *arithmetic(FLowering *l, const FExpr *written) {
    FExpr *resolved = fl_resolve(l, written);
    if (!is_arithmetic(resolved))
        fl_error(l, l->loc, "%s", not_scalar);
    return resolved;
}

/* A fault is no error: only gfortran has to understand host code. */
static Node *or_opaque(FLowering *l, Node *(*lower)(FLowering *l, const void *what), const void *what) {
    l->parts_lowered = 0;
    const FLowering before = *l;
    jmp_buf on_fault;
    l->on_fault = &on_fault;
    Node *node = setjmp(on_fault) ? NULL : lower(l, what);
    l->on_fault = before.on_fault;
    l->statements = before.statements;
    l->loc = before.loc;
    return node ? node : fl_opaque(l, not_scalar);
}

static Node *lower_test(FLowering *l, const void *test) {
    return fl_value(l, arithmetic(l, test));
}

static Node *lower_assignment(FLowering *l, const void *what) {
    const FStmt *statement = what;
    FExpr *target = arithmetic(l, statement->expressions.items[0]),
          *value = arithmetic(l, statement->expressions.items[1]);
    NodeList *outer = fl_begin_block(l);
    fl_assignment(l, target, value);
    return fl_end_block(l, outer);
}

/* The loop with no body yet. Its variable ends one step past the last round, as the host's would. */
static Node *lower_control(FLowering *l, const void *what) {
    const FControl *control = what;
    FExpr *const *range = control->range->operands;
    const FExpr *counter = arithmetic(l, control->variable);
    if (counter->type->base != F_INTEGER)
        return NULL;
    Node *variable = fl_object(l, counter).place,
         *loop = node_new(l->arena, NODE_FOR, l->loc, node_kid_count(NODE_FOR));
    const Type *type = variable->type, *wide = type_basic(BASIC_LONG);
    NodeList *outer = fl_begin_block(l);
    Node *first = fl_declare(l, "first", wide, lower_test(l, range[0]));
    Node *last = fl_declare(l, "last", wide, lower_test(l, range[1]));
    Node *step = range[2] ? fl_declare(l, "step", wide, lower_test(l, range[2])) : fl_index(l, 1);
    Node *span = fl_binary(l, NODE_ADD, fl_binary(l, NODE_SUBTRACT, last, first), step);
    Node *left = fl_declare(l, "left", wide, range[2] ? fl_binary(l, NODE_DIVIDE, span, step) : span);
    fl_assign(l, variable, fl_convert(l, type, first));
    loop->kids[0] = fl_end_block(l, outer);
    loop->kids[1] = fl_binary(l, NODE_GREATER, left, fl_index(l, 0));
    loop->kids[2] = fl_node(l, NODE_COMMA, type, fl_node(l, NODE_PRE_DECREMENT, wide, left, NULL, NULL),
                            fl_node(l, NODE_ADD_ASSIGN, type, variable, step, NULL), NULL);
    return loop;
}

static Node *scalar_block(FLowering *l, FStmtList statements, const FStmt *loop);

/* An opaque node is an expression only if it has a type. */
static Node *as_test(Node *test) {
    test->type = test->type ? test->type : type_basic(BASIC_INT);
    return test;
}

/* What the translator cannot join as a whole, but can look into. */
static Node *under_opaque_test(FLowering *l, Node *test, Node *body) {
    return fl_node(l, NODE_IF, NULL, as_test(test), body, NULL);
}

static Node *lower_loop(FLowering *l, const FStmt *statement) {
    if (statement->controls.count) {
        Node *loop = or_opaque(l, lower_control, &statement->controls.items[0]);
        Node *body = scalar_block(l, statement->body, statement);
        if (loop->kind == NODE_OPAQUE)
            return under_opaque_test(l, loop, body);
        loop->kids[3] = body;
        return loop;
    }
    Node *test = statement->kind == FS_DO ? fl_index(l, 1) : or_opaque(l, lower_test, statement->expressions.items[0]);
    return fl_node(l, NODE_WHILE, NULL, as_test(test), scalar_block(l, statement->body, statement), NULL);
}

static Node *lower_branches(FLowering *l, const FStmt *statement, int first, const FStmt *loop) {
    if (first == statement->branches.count)
        return NULL;
    const FBranch *branch = statement->branches.items[first];
    if (statement->kind == FS_IF && !branch->tests.count)
        return scalar_block(l, branch->body, loop);
    Node *test = statement->kind == FS_IF ? or_opaque(l, lower_test, branch->tests.items[0])
                                          : fl_opaque(l, "the host has a select construct");
    Node *body = scalar_block(l, branch->body, loop);
    return fl_node(l, NODE_IF, NULL, as_test(test), body, lower_branches(l, statement, first + 1, loop));
}

static Node *lower_jump(FLowering *l, const FStmt *statement, const FStmt *loop) {
    if (!loop || !statement_suits_jump(loop, statement))
        return fl_opaque(l, "the host jumps out");
    return fl_node(l, statement->kind == FS_EXIT ? NODE_BREAK : NODE_CONTINUE, NULL, NULL, NULL, NULL);
}

static Node *lower_directive(FLowering *l, const FStmt *statement, const FStmt *loop) {
    DirectiveKind kind = statement->directive->kind;
    Node *directive =
        fl_opaque(l, arena_format(l->arena, "the host carries out the '%s' directive", directive_name(kind)));
    return kind == DIRECTIVE_DATA ? under_opaque_test(l, directive, scalar_block(l, statement->body, loop)) : directive;
}

static Node *lower_block_construct(FLowering *l, const FStmt *statement, const FStmt *loop) {
    FScope *outer = l->scope;
    l->scope = statement->scope;
    Node *test = fl_opaque(l, "the host has a block construct"), *body = scalar_block(l, statement->body, loop);
    l->scope = outer;
    return under_opaque_test(l, test, body);
}

static Node *lower_unlabelled(FLowering *l, const FStmt *statement, const FStmt *loop) {
    switch (statement->kind) {
    case FS_ASSIGN:
        return or_opaque(l, lower_assignment, statement);
    case FS_DO:
    case FS_DO_WHILE:
        return lower_loop(l, statement);
    case FS_IF:
    case FS_SELECT:
        return statement->branches.count ? lower_branches(l, statement, 0, loop) : fl_opaque(l, not_scalar);
    case FS_BLOCK:
        return lower_block_construct(l, statement, loop);
    case FS_EXIT:
    case FS_CYCLE:
        return lower_jump(l, statement, loop);
    case FS_CONTINUE:
        return node_new(l->arena, NODE_BLOCK, l->loc, 0);
    case FS_DIRECTIVE:
        return lower_directive(l, statement, loop);
    default:
        return fl_opaque(l, statement->kind == FS_CALL ? "the host calls a subroutine" : not_scalar);
    }
}

/* Only from within a loop can a jump lead to the statement that ends it. A statement that shares that end with the loop
 * has no range of its own. */
static Node *scalar_block(FLowering *l, FStmtList statements, const FStmt *loop) {
    NodeList *outer = fl_begin_block(l);
    LIST_FOR (statement, statements) {
        if (statement->kind < FS_ASSIGN || statement->begin < l->frame->unit->executable_begin)
            continue;
        l->loc = statement->loc;
        bool ends_loop = loop && statement->end >= loop->end;
        if (statement->label && !ends_loop)
            fl_emit(l, fl_opaque(l, "the host has a label"));
        Node *node = lower_unlabelled(l, statement, loop);
        node->loc = statement->loc;
        node->begin = statement->begin;
        node->end = statement->end;
        node->has_exact_range = !ends_loop && !statement->label;
        fl_emit(l, node);
    }
    return fl_end_block(l, outer);
}

static bool count_launches(const FStmt *statement, void *count) {
    bool is_compute = statement->kind == FS_DIRECTIVE && directive_is_compute(statement->directive->kind);
    int before = *(int *)count;
    *(int *)count += is_compute;
    if (statement->kind != FS_DO && statement->kind != FS_DO_WHILE)
        return !is_compute;
    walk_statements(statement->body, count_launches, count);
    *(int *)count += *(int *)count > before;
    return false;
}

Node *fl_scalar_code(FLowering *l) {
    int launches = 0;
    walk_statements(l->frame->unit->body, count_launches, &launches);
    return launches > 1 ? scalar_block(l, l->frame->unit->body, NULL) : NULL;
}
