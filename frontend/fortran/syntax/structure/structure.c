#include "frontend/fortran/syntax/structure/structure.h"

const Statement *structure_peek(Structure *r, StatementContext context) {
    if (r->peeked.node)
        return &r->peeked;
    if (r->next == r->lines.count) {
        r->peeked = (Statement){.line = r->last, .role = ROLE_END_OF_FILE, .node = ARENA_NEW(r->arena, FStmt)};
        return &r->peeked;
    }
    Scanner s = {.arena = r->arena, .options = r->options, .line = r->lines.items[r->next]};
    r->peeked = s.line->sentinel ? scan_directive(&s, r->diagnostics) : scan_statement(&s, context);
    return &r->peeked;
}

Statement structure_take(Structure *r, StatementContext context) {
    Statement statement = *structure_peek(r, context);
    r->peeked.node = NULL;
    r->next += statement.role != ROLE_END_OF_FILE;
    r->last = statement.line;
    if (!statement.node->directive)
        r->last_label = statement.node->label;
    return statement;
}

bool structure_fail(Structure *r, Location loc, const char *format, ...) {
    bool is_first = r->diagnostics->error_count == r->errors_before;
    if (is_first) {
        va_list arguments;
        va_start(arguments, format);
        diag_error(r->diagnostics, loc, "%s", arena_vformat(r->arena, format, arguments));
        va_end(arguments);
    }
    r->next = r->lines.count;
    r->peeked.node = NULL;
    return is_first;
}

void structure_expected(Structure *r, const char *wanted, Location start) {
    Statement found = *structure_peek(r, CONTEXT_BODY);
    if (found.role == ROLE_END_OF_FILE)
        structure_fail(r, start, "the file ends before the %s of this", wanted);
    else if (structure_fail(r, found.node->loc, "expected %s before this %s", wanted,
                            found.node->directive ? "directive" : "statement"))
        diag_note(r->diagnostics, start, "to end what starts here");
}

bool structure_descend(Structure *r, Location loc) {
    if (r->depth == FORTRAN_NESTING_LIMIT) {
        structure_fail(r, loc, "constructs are nested more than %d deep", FORTRAN_NESTING_LIMIT);
        return false;
    }
    r->depth++;
    return true;
}

static bool is_end_of(const Statement *statement, const char *construct, bool may_be_bare) {
    if (statement->role != ROLE_END)
        return false;
    LogicalLine rest = {.text = statement->construct};
    return *rest.text ? scan_at(&(Scanner){.line = &rest}, construct) : may_be_bare;
}

void structure_read_end(Structure *r, const char *construct, bool may_be_bare, Location start, FStmtList *body) {
    const Statement *next = structure_peek(r, CONTEXT_BODY);
    if (next->role == ROLE_END_DIRECTIVE) {
        structure_refuse_end_directive(r, construct, start);
    } else if (!is_end_of(next, construct, may_be_bare)) {
        structure_expected(r, arena_format(r->arena, "'end %s'", construct), start);
    } else {
        FStmt *end = structure_take(r, CONTEXT_BODY).node;
        end->kind = FS_CONTINUE;
        if (end->label && body)
            LIST_PUSH(r->arena, *body, end);
    }
}
