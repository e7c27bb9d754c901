/* A program unit as host code: its directives, in their order and nesting. */
#include "frontend/fortran/lower/host/local_lifetimes.h"

#include <string.h>

/* The statements around the one at hand, inside a data construct. */
typedef struct Inside {
    const struct Inside *outer;
    const FStmt *statement;
} Inside;

static bool is_left_by(const FStmt *jump, const Inside *inside) {
    for (; inside; inside = inside->outer)
        if (statement_suits_jump(inside->statement, jump))
            return false;
    return true;
}

static bool clear_if_labelled(const FStmt *statement, void *label) {
    if (statement->label == *(int *)label)
        *(int *)label = 0;
    return true;
}

static void check_jumps(FLowering *l, const FStmt *construct, FStmtList statements, const Inside *inside) {
    LIST_FOR (statement, statements) {
        bool leaves = statement->kind == FS_RETURN ||
                      ((statement->kind == FS_EXIT || statement->kind == FS_CYCLE) && is_left_by(statement, inside));
        LIST_FOR (label, statement->labels) {
            walk_statements(construct->body, clear_if_labelled, &label);
            leaves |= label != 0;
        }
        if (leaves)
            diag_error(l->diagnostics, statement->loc, "this statement leaves the '%s' construct",
                       directive_name(construct->directive->kind));
        Inside next = {inside, statement};
        check_jumps(l, construct, statement->body, &next);
        LIST_FOR (branch, statement->branches)
            check_jumps(l, construct, branch->body, &next);
    }
}

static void add_statements(FLowering *l, FStmtList statements);

static Node *host_block(FLowering *l, FStmtList statements) {
    NodeList *outer = fl_begin_block(l);
    add_statements(l, statements);
    return fl_end_block(l, outer);
}

/* Host code calls the runtime, which gfortran would refuse in words that say nothing of the directive. */
static void check_purity(FLowering *l, const FStmt *statement) {
    DirectiveKind kind = statement->directive->kind;
    if (kind == DIRECTIVE_ROUTINE || kind == DIRECTIVE_DECLARE || kind == DIRECTIVE_LOOP || kind == DIRECTIVE_ATOMIC ||
        kind == DIRECTIVE_CACHE)
        return;
    if (program_unit_is_pure(l->frame->unit) || l->frame->concurrent_depth)
        fl_error(l, statement->loc, "'%s' cannot appear in a %s", directive_name(kind),
                 l->frame->concurrent_depth ? "do concurrent loop" : "pure procedure");
}

static void add_directive(FLowering *l, const FStmt *statement) {
    DirectiveKind kind = statement->directive->kind;
    check_purity(l, statement);
    if (directive_is_compute(kind)) {
        fl_device_directive(l, statement);
    } else if (kind == DIRECTIVE_DECLARE) {
        fl_declare_directive(l, statement);
    } else if (kind == DIRECTIVE_LOOP || kind == DIRECTIVE_ATOMIC || kind == DIRECTIVE_CACHE) {
        diag_warning(l->diagnostics, statement->loc,
                     "this '%s' directive has no effect: no compute construct reaches it", directive_name(kind));
        add_statements(l, statement->body);
    } else if (kind != DIRECTIVE_ROUTINE) {
        Node *node = fl_directive_node(l, statement);
        if (node && directive_governs_statement(kind)) {
            check_jumps(l, statement, statement->body, NULL);
            node->kids[0] = host_block(l, statement->body);
            node->kids[0]->begin = statement->directive->text_end;
            node->kids[0]->end = statement->directive->end_begin;
        }
        if (node)
            fl_emit(l, node);
    }
}

static bool is_allocation(const FStmt *statement) {
    return statement->kind == FS_ALLOCATE || statement->kind == FS_DEALLOCATE;
}

/* The statement of a one-line if, or NULL. */
static const FStmt *guarded_statement(const FStmt *statement) {
    if (statement->kind != FS_IF || statement->branches.count != 1 || statement->branches.items[0]->body.count != 1)
        return NULL;
    const FStmt *guarded = statement->branches.items[0]->body.items[0];
    return guarded->end == statement->end ? guarded : NULL;
}

static void add_statement(FLowering *l, const void *what) {
    const FStmt *statement = what, *guarded = guarded_statement(statement);
    l->loc = statement->loc;
    if (statement->kind == FS_DIRECTIVE) {
        add_directive(l, statement);
    } else if (is_allocation(guarded ? guarded : statement)) {
        fl_follow_allocation(l, guarded ? guarded : statement, statement);
    } else if (statement->kind != FS_TYPE) {
        FScope *outer = l->scope;
        l->scope = statement->scope ? statement->scope : outer;
        l->frame->concurrent_depth += statement->kind == FS_CONCURRENT;
        add_statements(l, statement->body);
        l->frame->concurrent_depth -= statement->kind == FS_CONCURRENT;
        LIST_FOR (branch, statement->branches) {
            l->scope = branch->scope ? branch->scope : outer;
            add_statements(l, branch->body);
        }
        l->scope = outer;
    }
}

static void add_statements(FLowering *l, FStmtList statements) {
    LIST_FOR (statement, statements)
        fl_attempt(l, add_statement, statement);
}

static Node *add_function(FLowering *l, const char *name, Node *body) {
    const FProgramUnit *unit = l->frame->unit;
    Type *type = ARENA_NEW(l->arena, Type);
    *type = (Type){.kind = TYPE_FUNCTION, .base = type_basic(BASIC_VOID)};
    l->loc = unit->loc;
    Node *function = node_new(l->arena, NODE_FUNCTION, unit->loc, 1);
    function->kids[0] = body;
    function->symbol = fl_new_symbol(l, SYMBOL_FUNCTION, name, type);
    function->symbol->storage = STORAGE_STATIC;
    function->symbol->spelling = unit->name ? unit->name : "main";
    function->symbol->is_file_scope = function->symbol->is_defined = true;
    function->symbol->definition = function;
    function->begin = body->begin = unit->begin;
    function->end = body->end = unit->end;
    LIST_PUSH(l->arena, l->frame->program->functions, function);
    return function;
}

/* A variable with an implicit type is known only once it is looked up, and it may hide what host code calls. */
static bool look_up_assigned_variable(const FStmt *statement, void *lowering) {
    const FLowering *l = lowering;
    const FExpr *name = statement->kind == FS_ASSIGN                            ? statement->expressions.items[0]
                        : statement->kind == FS_DO && statement->controls.count ? statement->controls.items[0].variable
                                                                                : NULL;
    if (name && name->kind == FX_NAME && (strcmp(name->text, "len") == 0 || strcmp(name->text + 1, "bound") == 0))
        scope_lookup(l->scope, name->text, name->loc);
    return !statement->scope;
}

void fl_host_code(FLowering *l) {
    const FProgramUnit *unit = l->frame->unit;
    walk_statements(unit->body, look_up_assigned_variable, l);
    NodeList *outer = fl_begin_block(l);
    add_statements(l, unit->body);
    l->loc = unit->loc;
    LIST_FOR (variable, l->frame->freed_at_end)
        fl_emit_removal(l, variable, unit->body_end);
    fl_end_local_lifetimes(l);
    bool has_directives = l->statements->count > 0;
    fl_emit(l, fl_opaque(l, "device code cannot hold host statements"));
    Node *body = fl_end_block(l, outer);
    if (!has_directives)
        return;
    const char *name =
        arena_format(l->arena, "%s_on_host_%d", unit->name ? unit->name : "main", l->frame->program->functions.count);
    Node *function = add_function(l, name, body), *scalar_code = fl_scalar_code(l);
    function->insertion_points = ARENA_NEW(l->arena, InsertionPoints);
    *function->insertion_points = (InsertionPoints){unit->header_end, unit->executable_begin, unit->body_end};
    if (scalar_code)
        add_function(l, arena_format(l->arena, "%s%s", name, SCALAR_CODE_SUFFIX), scalar_code);
}
