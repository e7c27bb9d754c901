#include "frontend/fortran/syntax/statements/statement.h"

void statement_give_up(Arena *arena, FStmt *node, const char *fault) {
    node->controls.count = 0;
    node->kind = FS_OTHER;
    node->other_kind = FO_ANY;
    node->name = arena_format(arena, "a statement that is not understood (%s)", fault);
}

bool scan_by_forms(Scanner *s, Statement *statement, const StatementForm *forms, int count) {
    for (const StatementForm *form = forms; form < forms + count; form++) {
        Scanner ahead = *s;
        if (form->keyword[0] != scan_peek(s) || !scan_accept(&ahead, form->keyword))
            continue;
        statement->node->kind = form->kind;
        statement->node->other_kind = form->other_kind;
        statement->node->name = form->description;
        statement->construct = form->construct;
        if (!form->read)
            ahead.at = ahead.line->length;
        else if (!form->read(&ahead, statement))
            continue;
        if (form->construct)
            statement->role = ROLE_OPEN;
        *s = ahead;
        return true;
    }
    return false;
}

static const char *scan_construct_name(Scanner *s) {
    Scanner ahead = *s;
    scan_advance(&ahead, span_name(scan_rest(s)));
    if (ahead.at == s->at || scan_at(&ahead, "::") || !scan_accept(&ahead, ":"))
        return NULL;
    const char *name = scan_name(s);
    *s = ahead;
    return name;
}

static bool scan_boundary(Scanner *s, Statement *statement) {
    if (scan_accept(s, "contains")) {
        statement->role = ROLE_CONTAINS;
    } else if (!scan_at(s, "end file") && scan_accept(s, "end")) {
        statement->role = ROLE_END;
        statement->construct = scan_take(s, s->line->length - s->at);
    } else {
        return false;
    }
    return true;
}

/* With no blanks, only its shape tells an assignment from a statement that starts with a keyword. Bindings and
 * enumerators have that shape too, but stand where no assignment can. */
static void classify(Scanner *s, Statement *statement, StatementContext context) {
    bool may_assign = context != CONTEXT_BINDINGS && context != CONTEXT_ENUM;
    if (may_assign && scan_assignment(s, statement)) {
        statement->part = PART_EXECUTION;
    } else if (scan_boundary(s, statement) || scan_unit_header(s, statement, context)) {
        statement->part = PART_ANY;
    } else if (scan_declaration(s, statement, context)) {
        statement->part = PART_SPECIFICATION;
    } else if (scan_execution(s, statement)) {
        statement->part = PART_EXECUTION;
    } else if (!scan_specification(s, statement)) {
        scan_expected(s, "a statement");
    }
}

/* Any name outside parentheses may be one that the statement declares. */
static void list_names(Scanner s, FStmt *node) {
    FDeclaratorList *found = &node->declarators;
    found->count -= found->count && !*found->items[found->count - 1]->name;
    for (Scanner ahead = s; scan_peek(&ahead);) {
        if (scan_accept(&ahead, "::"))
            s = ahead;
        else if (!scan_skip_group(&ahead))
            scan_skip_token(&ahead);
    }
    while (scan_peek(&s)) {
        if (span_name(scan_rest(&s)))
            scan_named_declarator(&s, node, (FDeclarator){0});
        else if (!scan_skip_group(&s))
            scan_skip_token(&s);
    }
}

/* Even one that is missing from a one-line if begins within its line. */
static Statement start_statement(const Scanner *s) {
    SourcePlace place = s->line->places[s->at - (s->at > 0 && !scan_peek(s))];
    FStmt *node = ARENA_NEW(s->arena, FStmt);
    *node = (FStmt){.kind = FS_OTHER, .begin = source_place_offset(place), .end = s->line->end};
    return (Statement){.line = s->line, .node = node};
}

static void finish_statement(Scanner *s, Statement *statement, StatementContext context) {
    Scanner start = *s;
    FStmt *node = statement->node;
    node->loc = scan_loc(s);
    node->text = scan_rest(s);
    node->construct_name = scan_construct_name(s);
    classify(s, statement, context);
    scan_expect_end(s);
    if (!s->fault)
        return;
    statement->fault = s->fault;
    if (node->kind == FS_DECLARATION || node->kind == FS_COMMON)
        list_names(start, node);
    statement_give_up(s->arena, node, s->fault);
}

Statement scan_statement(Scanner *s, StatementContext context) {
    Statement statement = start_statement(s);
    statement.node->label = scan_label(s);
    finish_statement(s, &statement, context);
    return statement;
}

FStmt *scan_inner_statement(Scanner *s) {
    Statement statement = start_statement(s);
    if (s->fault || !scan_descend(s)) {
        statement_give_up(s->arena, statement.node, s->fault);
        return statement.node;
    }
    Scanner inner = *s;
    finish_statement(&inner, &statement, CONTEXT_BODY);
    s->depth--;
    if (statement.role != ROLE_SIMPLE)
        scan_expected(s, "a simple statement");
    s->at = inner.at;
    return statement.node;
}

const char *scan_module_reached(Scanner s) {
    if (scan_at(&s, "submodule (")) {
        const FProgramUnit *unit = scan_statement(&s, CONTEXT_FILE).unit;
        return unit ? unit->parent_name : NULL;
    }
    const FStmt *node = scan_at(&s, "use") ? scan_statement(&s, CONTEXT_BODY).node : NULL;
    return node && node->kind == FS_USE ? node->name : NULL;
}
