/* Executable statements, and the statements that start a construct or a branch of one. */
#include "frontend/fortran/syntax/statements/statement.h"

/* Skips a variable, in any notation that gfortran knows. */
static bool skip_variable(Scanner *s) {
    do {
        if (!span_name(scan_rest(s)))
            return false;
        scan_skip_token(s);
        while (scan_skip_group(s))
            continue;
    } while (scan_accept(s, "%") || scan_accept(s, "."));
    return true;
}

bool scan_assignment(Scanner *s, Statement *statement) {
    Scanner ahead = *s;
    if (!skip_variable(&ahead) || !scan_accept(&ahead, "="))
        return false;
    bool is_pointer = scan_at(&ahead, ">");
    /* do10i=1,5 is a loop. */
    scan_skip_item(&ahead);
    if (scan_peek(&ahead))
        return false;
    FStmt *node = statement->node;
    node->kind = is_pointer ? FS_POINTER_ASSIGN : FS_ASSIGN;
    LIST_PUSH(s->arena, node->expressions, scan_primary(s));
    scan_expect(s, is_pointer ? "=>" : "=");
    LIST_PUSH(s->arena, node->expressions, scan_expression(s));
    return true;
}

static void scan_condition(Scanner *s, FExprList *list) {
    scan_expect(s, "(");
    FExpr *condition = scan_expression(s);
    condition->spelling = scan_text_from(s, condition->begin);
    LIST_PUSH(s->arena, *list, condition);
    scan_expect(s, ")");
}

static void scan_labels(Scanner *s, FStmt *node) {
    do {
        int label = scan_label(s);
        if (!label)
            scan_expected(s, "a label");
        LIST_PUSH(s->arena, node->labels, label);
    } while (scan_accept(s, ","));
}

/* Whether exactly `rest` follows the parentheses that are next. */
static bool ends_after_group(const Scanner *s, const char *rest) {
    Scanner ahead = *s;
    return scan_skip_group(&ahead) && scan_accept(&ahead, rest) && !scan_peek(&ahead);
}

static void open_construct(Statement *statement, const char *construct) {
    statement->role = ROLE_OPEN;
    statement->construct = construct;
}

/* if and where, in the form of a construct or of one line. */
static bool read_conditional(Scanner *s, Statement *statement, const char *construct, const char *opener) {
    if (!scan_at(s, "("))
        return false;
    FStmt *node = statement->node;
    FBranch *branch = ARENA_NEW(s->arena, FBranch);
    bool is_construct = ends_after_group(s, opener);
    scan_condition(s, &branch->tests);
    if (is_construct) {
        scan_accept(s, opener);
        open_construct(statement, construct);
        statement->branch = branch;
    } else if (span_digits(scan_rest(s))) {
        node->kind = FS_ARITHMETIC_IF;
        node->expressions = branch->tests;
        scan_labels(s, node);
        if (node->labels.count != 3)
            scan_fail(s, "an arithmetic if needs three labels");
    } else {
        LIST_PUSH(s->arena, branch->body, scan_inner_statement(s));
        LIST_PUSH(s->arena, node->branches, branch);
    }
    return true;
}

static bool read_if(Scanner *s, Statement *statement) {
    return read_conditional(s, statement, "if", "then");
}

static bool read_where(Scanner *s, Statement *statement) {
    return read_conditional(s, statement, "where", "");
}

/* ([type ::] i = 1:n, j = 1:m [, mask]) */
static void scan_concurrent_header(Scanner *s, FStmt *node) {
    FTypeSpec type = {0};
    scan_expect(s, "(");
    scan_type_prefix(s, &type);
    do {
        Scanner ahead = *s;
        if (!scan_keyword(&ahead)) {
            LIST_PUSH(s->arena, node->expressions, scan_expression(s));
            break;
        }
        FControl control = {.variable = scan_variable_name(s)};
        control.variable->type_spec = type;
        scan_expect(s, "=");
        control.range = scan_subscript(s);
        if (control.range->kind != FX_RANGE || !control.range->operands[0] || !control.range->operands[1])
            scan_expected(s, "a range");
        LIST_PUSH(s->arena, node->controls, control);
    } while (scan_accept(s, ","));
    if (!node->controls.count)
        scan_expected(s, "an index and its range");
    scan_expect(s, ")");
}

static bool read_forall(Scanner *s, Statement *statement) {
    bool is_construct = ends_after_group(s, "");
    scan_concurrent_header(s, statement->node);
    if (is_construct)
        open_construct(statement, "forall");
    else
        LIST_PUSH(s->arena, statement->node->body, scan_inner_statement(s));
    return true;
}

static void scan_locality(Scanner *s, FStmt *node) {
    while (scan_peek(s)) {
        if (scan_accept(s, "shared") || scan_accept(s, "default")) {
            scan_skip_group(s);
            continue;
        }
        if (!scan_accept(s, "local ("))
            scan_expected(s, "'local', 'shared' or 'default'");
        do
            scan_named_declarator(s, node, (FDeclarator){0});
        while (scan_accept(s, ","));
        scan_expect(s, ")");
    }
}

static bool read_do(Scanner *s, Statement *statement) {
    FStmt *node = statement->node;
    statement->terminal_label_at = s->at;
    node->terminal_label = scan_label(s);
    scan_accept(s, ",");
    if (scan_at(s, "while (")) {
        node->kind = FS_DO_WHILE;
        scan_accept(s, "while");
        scan_condition(s, &node->expressions);
    } else if (scan_at(s, "concurrent (")) {
        node->kind = FS_CONCURRENT;
        scan_accept(s, "concurrent");
        scan_concurrent_header(s, node);
        scan_locality(s, node);
    } else if (scan_peek(s)) {
        FControl control = {.variable = scan_variable_name(s)};
        scan_expect(s, "=");
        control.range = scan_loop_range(s);
        LIST_PUSH(s->arena, node->controls, control);
    }
    return true;
}

static bool read_select_case(Scanner *s, Statement *statement) {
    scan_condition(s, &statement->node->expressions);
    return true;
}

/* (name => selector, ...). In select type and select rank, a selector that is a name may stand alone. */
static bool read_associations(Scanner *s, Statement *statement) {
    scan_expect(s, "(");
    do {
        FDeclarator *association = scan_add_declarator(s, statement->node, (FDeclarator){0});
        association->initializer = scan_variable_name(s);
        association->name = association->initializer->text;
        if (scan_accept(s, "=>"))
            association->initializer = scan_expression(s);
    } while (scan_accept(s, ","));
    scan_expect(s, ")");
    return true;
}

static bool read_nothing(Scanner *s, Statement *statement) {
    (void)statement;
    return !scan_peek(s);
}

static bool read_loop_name(Scanner *s, Statement *statement) {
    statement->node->name = scan_name(s);
    return true;
}

static bool read_goto(Scanner *s, Statement *statement) {
    FStmt *node = statement->node;
    if (span_name(scan_rest(s)))
        return false;
    if (!scan_accept(s, "(")) {
        scan_labels(s, node);
        return true;
    }
    scan_labels(s, node);
    scan_expect(s, ")");
    scan_accept(s, ",");
    LIST_PUSH(s->arena, node->expressions, scan_expression(s));
    return true;
}

static bool read_call(Scanner *s, Statement *statement) {
    if (!span_name(scan_rest(s)))
        return false;
    LIST_PUSH(s->arena, statement->node->expressions, scan_primary(s));
    return true;
}

static bool read_expressions(Scanner *s, Statement *statement) {
    if (!scan_peek(s))
        return true;
    do
        LIST_PUSH(s->arena, statement->node->expressions, scan_expression(s));
    while (scan_accept(s, ","));
    return true;
}

static bool read_output_list(Scanner *s, Statement *statement) {
    scan_accept(s, ",");
    return read_expressions(s, statement);
}

static bool read_allocation(Scanner *s, Statement *statement) {
    FStmt *node = statement->node;
    FTypeSpec type = {0};
    scan_type_prefix(s, &type);
    do {
        const char *keyword = scan_keyword(s);
        FExpr *item = scan_expression(s);
        item->keyword = keyword;
        LIST_PUSH(s->arena, *(keyword ? &node->values : &node->expressions), item);
    } while (scan_accept(s, ","));
    scan_expect(s, ")");
    return true;
}

#define SPECIAL(keyword, text, which) \
    { keyword, FS_OTHER, .description = (text), .other_kind = (which) }
#define OTHER(keyword, text) SPECIAL(keyword, text, FO_ANY)

static const StatementForm execution_forms[] = {
    {"if", .kind = FS_IF, .read = read_if},
    {"where", .kind = FS_WHERE, .read = read_where},
    {"forall", .kind = FS_FORALL, .read = read_forall},
    {"do", .kind = FS_DO, .read = read_do, .construct = "do"},
    {"select case", .kind = FS_SELECT, .read = read_select_case, .construct = "select"},
    {"select type", .kind = FS_OTHER, .read = read_associations, .description = "a select type construct",
     .construct = "select"},
    {"select rank", .kind = FS_OTHER, .read = read_associations, .description = "a select rank construct",
     .construct = "select"},
    {"associate", .kind = FS_ASSOCIATE, .read = read_associations, .construct = "associate"},
    {"block", .kind = FS_BLOCK, .read = read_nothing, .construct = "block"},
    {"critical", .kind = FS_OTHER, .description = "a critical construct", .construct = "critical",
     .other_kind = FO_COARRAY},
    {"change team", .kind = FS_OTHER, .description = "a change team construct", .construct = "team",
     .other_kind = FO_COARRAY},
    {"call", .kind = FS_CALL, .read = read_call},
    {"continue", .kind = FS_CONTINUE, .read = read_nothing},
    {"exit", .kind = FS_EXIT, .read = read_loop_name},
    {"cycle", .kind = FS_CYCLE, .read = read_loop_name},
    {"go to", .kind = FS_GOTO, .read = read_goto},
    OTHER("go to", "an assigned goto"),
    {"return", .kind = FS_RETURN, .read = read_nothing},
    SPECIAL("return", "an alternate return", FO_ALTERNATE_RETURN),
    {"stop", .kind = FS_STOP, .read = read_expressions},
    {"error stop", .kind = FS_STOP, .read = read_expressions},
    {"allocate (", .kind = FS_ALLOCATE, .read = read_allocation},
    {"deallocate (", .kind = FS_DEALLOCATE, .read = read_allocation},
    {"nullify (", .kind = FS_NULLIFY, .read = read_allocation},
    {"print *", .kind = FS_PRINT, .read = read_output_list},
    {"write ( * , * )", .kind = FS_PRINT, .read = read_output_list},
    {"write ( * , fmt = * )", .kind = FS_PRINT, .read = read_output_list},
    {"write ( unit = 6 , fmt = * )", .kind = FS_PRINT, .read = read_output_list},
    {"write ( 6 , * )", .kind = FS_PRINT, .read = read_output_list},
    {"write ( unit = * , fmt = * )", .kind = FS_PRINT, .read = read_output_list},
    OTHER("print", "a print statement with a format"),
    OTHER("write", "a write statement with a unit or a format"),
    OTHER("read", "a read statement"),
    OTHER("open", "an open statement"),
    OTHER("close", "a close statement"),
    OTHER("inquire", "an inquire statement"),
    OTHER("rewind", "a rewind statement"),
    OTHER("backspace", "a backspace statement"),
    OTHER("end file", "an endfile statement"),
    OTHER("flush", "a flush statement"),
    OTHER("wait", "a wait statement"),
    OTHER("pause", "a pause statement"),
    OTHER("assign", "an assign statement"),
    SPECIAL("sync", "a sync statement", FO_COARRAY),
    SPECIAL("lock", "a lock statement", FO_COARRAY),
    SPECIAL("unlock", "an unlock statement", FO_COARRAY),
    SPECIAL("event", "an event statement", FO_COARRAY),
    SPECIAL("form team", "a form team statement", FO_COARRAY),
    SPECIAL("fail image", "a fail image statement", FO_COARRAY),
};

/* Returns the construct that the branch belongs to, or NULL if the statement starts none. */
static const char *scan_branch(Scanner *s, FBranch *branch) {
    if (scan_at(s, "else if (")) {
        scan_accept(s, "else if");
        scan_condition(s, &branch->tests);
        scan_expect(s, "then");
        return "if";
    }
    if (scan_accept(s, "else where")) {
        if (scan_at(s, "("))
            scan_condition(s, &branch->tests);
        return "where";
    }
    if (scan_accept(s, "else"))
        return "if";
    if (scan_accept(s, "case default") || scan_accept(s, "class default") || scan_accept(s, "rank default"))
        return "select";
    if (scan_accept(s, "case") || scan_accept(s, "rank")) {
        branch->tests = scan_arguments(s);
        return "select";
    }
    bool is_class = scan_accept(s, "class is (");
    if (!is_class && !scan_accept(s, "type is ("))
        return NULL;
    scan_bare_type(s, &branch->guard);
    if (is_class)
        branch->guard.base = F_POLYMORPHIC;
    scan_expect(s, ")");
    return "select";
}

bool scan_execution(Scanner *s, Statement *statement) {
    if (scan_by_forms(s, statement, execution_forms, COUNT_OF(execution_forms)))
        return true;
    FBranch branch = {0};
    statement->construct = scan_branch(s, &branch);
    if (!statement->construct)
        return false;
    scan_name(s);
    statement->role = ROLE_BRANCH;
    statement->branch = ARENA_NEW(s->arena, FBranch);
    *statement->branch = branch;
    return true;
}
