/* The executable statements of device code, other than loops and assignments. */
#include "frontend/fortran/lower/program.h"

#include <string.h>

static const char *label_name(FLowering *l, int label) {
    return arena_format(l->arena, "label_%d", label);
}

static bool add_labels(const FStmt *statement, void *lowering) {
    FLowering *l = lowering;
    LIST_FOR (label, statement->labels) {
        const char *name = label_name(l, label);
        if (!map_get_name(&l->frame->labels, name))
            map_put_name(l->arena, &l->frame->labels, name,
                         fl_new_symbol(l, SYMBOL_LABEL, name, type_basic(BASIC_VOID)));
    }
    return true;
}

void fl_find_labels(FLowering *l) {
    walk_statements(l->frame->unit->body, add_labels, l);
}

void fl_emit_label(FLowering *l, Symbol *label) {
    if (!label)
        return;
    Node *node = fl_node(l, NODE_LABEL, NULL, node_new(l->arena, NODE_BLOCK, l->loc, 0), NULL, NULL);
    node->symbol = label;
    fl_emit(l, node);
}

static Node *jump_to(FLowering *l, Symbol *label) {
    Node *node = fl_node(l, NODE_GOTO, NULL, NULL, NULL, NULL);
    node->symbol = label;
    return node;
}

Node *fl_block(FLowering *l, FStmtList statements) {
    NodeList *outer = fl_begin_block(l);
    fl_statements(l, statements);
    return fl_end_block(l, outer);
}

static Node *case_test(FLowering *l, const FObject *selector, NodeKind comparison, const FExpr *value) {
    FObject constant = fl_object(l, fl_resolve(l, value));
    if (constant.rank || constant.type->base != selector->type->base)
        fl_error(l, value->loc, "a case must be a scalar of its selector's type");
    if (selector->type->base == F_CHARACTER)
        return fl_binary(l, comparison, fl_compare_characters(l, selector, &constant), fl_index(l, 0));
    return fl_binary(l, comparison, selector->place, constant.place);
}

static Node *joined(FLowering *l, NodeKind kind, Node *left_or_null, Node *right) {
    return left_or_null ? fl_binary(l, kind, left_or_null, right) : right;
}

/* Whether constants alone give the condition this value, as in `debug .and. i == 1`. */
static bool is_always(const FExpr *test, bool value) {
    if (test->kind == FX_CONSTANT)
        return (test->value->integer != 0) == value;
    if (test->kind == FX_PARENTHESES || test->kind == FX_UNARY)
        return is_always(test->operands[0], test->kind == FX_UNARY ? !value : value);
    return test->kind == FX_BINARY && strcmp(test->text, value ? ".or." : ".and.") == 0 &&
           (is_always(test->operands[0], value) || is_always(test->operands[1], value));
}

static Node *condition_of(FLowering *l, const FExpr *written) {
    const FExpr *test = fl_resolve_test(l, written, false);
    bool is_false = is_always(test, false);
    return is_false || is_always(test, true) ? fl_integer(l, fl_type(l, test->type), !is_false) : fl_value(l, test);
}

static Node *branch_test(FLowering *l, const FBranch *branch, const FObject *selector) {
    if (!selector)
        return condition_of(l, branch->tests.items[0]);
    NodeList *outer = fl_begin_block(l);
    Node *any = NULL;
    LIST_FOR (test, branch->tests) {
        Node *all = test->kind == FX_RANGE ? NULL : case_test(l, selector, NODE_EQUAL, test);
        for (int i = 0; test->kind == FX_RANGE && i < 2; i++)
            if (test->operands[i])
                all = joined(l, NODE_AND, all,
                             case_test(l, selector, i ? NODE_LESS_EQUAL : NODE_GREATER_EQUAL, test->operands[i]));
        any = joined(l, NODE_OR, any, all ? all : fl_index(l, 1));
    }
    return fl_end_block_with_value(l, outer, any);
}

static bool note_label(const FStmt *statement, void *found) {
    *(bool *)found |= statement->label && statement->kind != FS_OTHER;
    return true;
}

static bool holds_label(FStmtList statements) {
    bool found = false;
    walk_statements(statements, note_label, &found);
    return found;
}

/* A select case is a chain of tests too, so that an exit in it stays a break of the loop around it. */
static void lower_branches(FLowering *l, const FStmt *statement) {
    FObject selector = {0};
    if (statement->kind == FS_SELECT) {
        selector = fl_object(l, fl_resolve(l, statement->expressions.items[0]));
        FBaseType base = selector.type->base;
        if (selector.rank || (base != F_INTEGER && base != F_LOGICAL && base != F_CHARACTER))
            fl_error(l, statement->loc, "a select case needs a scalar integer, logical or character");
        if (base != F_CHARACTER)
            selector.place = fl_declare(l, "selector", fl_type(l, selector.type), selector.place);
    }
    Node *chain = NULL, **tail = &chain, *otherwise = NULL;
    bool is_decided = false;
    LIST_FOR (branch, statement->branches) {
        if (is_decided && !holds_label(branch->body))
            continue;
        if (!branch->tests.count) {
            otherwise = fl_block(l, branch->body);
            continue;
        }
        l->loc = branch->tests.items[0]->loc;
        Node *test = branch_test(l, branch, selector.type ? &selector : NULL);
        /* Programs keep what devices cannot do, such as formatted output, under a named constant that is false. */
        if (test->kind == NODE_INTEGER && !test->integer && !holds_label(branch->body))
            continue;
        is_decided |= test->kind == NODE_INTEGER && test->integer;
        *tail = fl_node(l, NODE_IF, NULL, test, NULL, NULL);
        (*tail)->kids[1] = fl_block(l, branch->body);
        tail = &(*tail)->kids[2];
    }
    *tail = otherwise;
    if (chain)
        fl_emit(l, chain);
}

/* The selector's subscripts are evaluated now, whatever happens to their variables later. */
static FObject fixed_object(FLowering *l, FObject object) {
    if (object.place->kind == NODE_VAR && !object.is_value && object.place->type->kind != TYPE_POINTER)
        return object;
    if (object.rank || object.type->base == F_CHARACTER) {
        object = object.rank ? fl_with_strides(l, object) : object;
        object.place = fl_declare(l, "associated", type_decayed(l->arena, object.place->type), object.place);
    } else if (object.is_value) {
        object.place = fl_declare(l, "associated", fl_type(l, object.type), object.place);
    } else {
        Node *address = fl_unary(l, NODE_ADDRESS, object.place);
        object.place = fl_unary(l, NODE_DEREFERENCE, fl_declare(l, "associated", address->type, address));
    }
    for (int i = 0; i < object.rank; i++) {
        Node **parts[] = {&object.dimensions[i].lower, &object.dimensions[i].extent, &object.dimensions[i].stride};
        for (int k = 0; k < COUNT_OF(parts); k++)
            if (*parts[k] && (*parts[k])->kind != NODE_INTEGER)
                *parts[k] = fl_declare(l, "bound", type_basic(BASIC_LONG), *parts[k]);
    }
    return object;
}

static void bind_associations(FLowering *l, const void *construct) {
    const FStmt *statement = construct;
    LIST_FOR (name, statement->declarators) {
        FObject object = fixed_object(l, fl_object(l, fl_resolve(l, name->initializer)));
        fl_bind(l, scope_lookup(statement->scope, name->name, name->loc), object);
    }
}

static void lower_exit_or_cycle(FLowering *l, const FStmt *statement) {
    bool is_exit = statement->kind == FS_EXIT, passes_loop = false;
    for (FConstruct *construct = l->frame->construct; construct; construct = construct->outer) {
        const FStmt *around = construct->statement;
        if (!statement_suits_jump(around, statement)) {
            passes_loop |= statement_is_loop(around);
        } else if (statement_is_loop(around) && !passes_loop) {
            fl_emit(l, fl_node(l, is_exit ? NODE_BREAK : NODE_CONTINUE, NULL, NULL, NULL, NULL));
            return;
        } else {
            Symbol **label = is_exit ? &construct->done : &construct->next;
            if (!*label)
                *label = fl_new_symbol(l, SYMBOL_LABEL,
                                       arena_format(l->arena, "%s_%d", is_exit ? "exit" : "cycle", ++l->local_count),
                                       type_basic(BASIC_VOID));
            fl_emit(l, jump_to(l, *label));
            return;
        }
    }
    fl_error(l, statement->loc, "this %s statement leaves the compute construct", is_exit ? "exit" : "cycle");
}

static void lower_goto(FLowering *l, const FStmt *statement) {
    static const NodeKind signs[] = {NODE_LESS, NODE_EQUAL, NODE_GREATER};
    Node *selector =
        statement->expressions.count ? fl_once(l, fl_number_value(l, statement->expressions.items[0])) : NULL;
    LIST_FOR (label, statement->labels) {
        Node *jump = jump_to(l, map_get_name(&l->frame->labels, label_name(l, label)));
        if (statement->kind == FS_ARITHMETIC_IF)
            jump = fl_node(l, NODE_IF, NULL, fl_binary(l, signs[label_index], selector, fl_index(l, 0)), jump, NULL);
        else if (selector)
            jump =
                fl_node(l, NODE_IF, NULL, fl_binary(l, NODE_EQUAL, selector, fl_index(l, label_index + 1)), jump, NULL);
        fl_emit(l, jump);
    }
}

static void lower_construct(FLowering *l, const FStmt *statement) {
    FConstruct *construct = ARENA_NEW(l->arena, FConstruct);
    *construct = (FConstruct){.outer = l->frame->construct, .statement = statement};
    l->frame->construct = construct;
    if (statement->kind == FS_IF || statement->kind == FS_SELECT)
        lower_branches(l, statement);
    else
        fl_emit(l, fl_scoped_block(l, statement->scope, statement->body,
                                   statement->kind == FS_ASSOCIATE ? bind_associations : NULL, statement));
    l->frame->construct = construct->outer;
    fl_emit_label(l, construct->done);
}

static void lower_assignment(FLowering *l, const FStmt *statement) {
    if (defines_statement_function(l->scope, statement))
        return;
    FExpr *target = fl_resolve(l, statement->expressions.items[0]);
    fl_assignment(l, target, fl_resolve(l, statement->expressions.items[1]));
}

static void lower_call(FLowering *l, const FStmt *statement) {
    FFault fault;
    const FExpr *call = resolve_subroutine_call(l->scope, statement->expressions.items[0], &fault);
    if (!call)
        fl_error(l, fault.loc, "%s", fault.text);
    fl_call_statement(l, call);
}

static void lower_loop(FLowering *l, const FStmt *statement) {
    Symbol *done;
    fl_emit(l, fl_loop(l, statement, 0, &done));
    fl_emit_label(l, done);
}

static void lower_statement(FLowering *l, const void *what) {
    const FStmt *statement = what;
    l->loc = statement->loc;
    if (statement->label)
        fl_emit_label(l, map_get_name(&l->frame->labels, label_name(l, statement->label)));
    switch (statement->kind) {
    case FS_ASSIGN:
        lower_assignment(l, statement);
        break;
    case FS_POINTER_ASSIGN:
        fl_pointer_assignment(l, statement);
        break;
    case FS_NULLIFY:
        fl_nullify(l, statement);
        break;
    case FS_CALL:
        lower_call(l, statement);
        break;
    case FS_IF:
    case FS_SELECT:
    case FS_BLOCK:
    case FS_ASSOCIATE:
        lower_construct(l, statement);
        break;
    case FS_WHERE:
        fl_where(l, statement);
        break;
    case FS_FORALL:
        fl_forall(l, statement);
        break;
    case FS_DO:
    case FS_DO_WHILE:
    case FS_CONCURRENT:
        lower_loop(l, statement);
        break;
    case FS_EXIT:
    case FS_CYCLE:
        lower_exit_or_cycle(l, statement);
        break;
    case FS_GOTO:
    case FS_ARITHMETIC_IF:
        lower_goto(l, statement);
        break;
    case FS_RETURN:
        fl_emit(l, fl_node(l, NODE_RETURN, NULL, l->frame->result, NULL, NULL));
        break;
    case FS_STOP:
        fl_stop(l);
        break;
    case FS_PRINT:
        fl_print(l, statement);
        break;
    case FS_DIRECTIVE:
        fl_device_directive(l, statement);
        break;
    case FS_ALLOCATE:
    case FS_DEALLOCATE:
        fl_error(l, statement->loc, "device code cannot hold %s statement",
                 statement->kind == FS_ALLOCATE ? "an allocate" : "a deallocate");
    case FS_OTHER:
        if (statement->other_kind != FO_FORMAT)
            fl_error(l, statement->loc, "device code cannot hold this: %s", statement->name);
        break;
    default:
        break;
    }
}

void fl_statements(FLowering *l, FStmtList statements) {
    LIST_FOR (statement, statements)
        fl_attempt(l, lower_statement, statement);
}
