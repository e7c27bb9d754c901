/* Where a directive may stand, what it governs, and which end directive is its own. */
#include "frontend/fortran/syntax/structure/structure.h"

#include <string.h>

/* The compute construct of a combined one, or else the kind itself. */
static DirectiveKind without_loop(DirectiveKind kind) {
    return kind == DIRECTIVE_PARALLEL_LOOP  ? DIRECTIVE_PARALLEL
           : kind == DIRECTIVE_SERIAL_LOOP  ? DIRECTIVE_SERIAL
           : kind == DIRECTIVE_KERNELS_LOOP ? DIRECTIVE_KERNELS
                                            : kind;
}

/* Compute constructs do not nest, so the end of a combined one can do without its `loop`. */
static bool is_ended_by(const FStmt *node, const Statement *statement) {
    if (statement->role != ROLE_END_DIRECTIVE)
        return false;
    DirectiveKind kind = node->directive->kind, end = statement->node->directive->kind;
    return (end == kind || end == without_loop(kind)) &&
           node->directive->xmp_kind == statement->node->directive->xmp_kind;
}

static bool accept_end_directive(Structure *r, FStmt *node) {
    if (!is_ended_by(node, structure_peek(r, CONTEXT_BODY)))
        return false;
    const FStmt *end = structure_take(r, CONTEXT_BODY).node;
    node->directive->end_begin = end->begin;
    node->directive->end_end = end->end;
    return true;
}

/* The innermost open directive that the next statement would end, or NULL. */
static const FStmt *find_ended(Structure *r) {
    for (int i = r->open_directives.count - 1; i >= 0; i--)
        if (is_ended_by(r->open_directives.items[i], structure_peek(r, CONTEXT_BODY)))
            return r->open_directives.items[i];
    return NULL;
}

void structure_refuse_end_directive(Structure *r, const char *construct, Location start) {
    const FStmt *end = structure_peek(r, CONTEXT_BODY)->node;
    if (!find_ended(r))
        structure_fail(r, end->loc, "'end %s' has no '%s' directive to end", name_of_directive(end),
                       name_of_directive(end));
    else if (structure_fail(r, end->loc, "'end %s' is inside a construct that its directive is outside of",
                            name_of_directive(end)))
        diag_note(r->diagnostics, start, "this '%s' construct must end first", construct);
}

void structure_refuse_directive(Structure *r, StatementContext context, const char *place) {
    const Statement *next = structure_peek(r, context);
    if (next->node->directive)
        structure_fail(r, next->node->loc, "a directive cannot stand %s", place);
}

static void report_missing_end(Structure *r, const FStmt *node) {
    Statement next = *structure_peek(r, CONTEXT_BODY);
    const char *name = name_of_directive(node);
    const char *sentinel = sentinel_name(node->directive->xmp_kind == XMP_KIND_COUNT ? SENTINEL_ACC : SENTINEL_XMP);
    bool ends_loop = structure_has_ended_loop(r);
    if (!ends_loop && next.role == ROLE_END_DIRECTIVE && !find_ended(r)) {
        if (structure_fail(r, next.node->loc, "expected 'end %s', not 'end %s'", name, name_of_directive(next.node)))
            diag_note(r->diagnostics, node->loc, "to end this directive");
        return;
    }
    if (structure_fail(r, node->loc, "'%s' has no matching '%s end %s'", name, sentinel, name) &&
        (ends_loop || next.role != ROLE_END_OF_FILE))
        diag_note(r->diagnostics, ends_loop ? r->last->loc : next.node->loc, "it must end before this line");
}

static void read_block(Structure *r, FStmt *node) {
    LIST_PUSH(r->arena, r->open_directives, node);
    structure_read_list(r, &node->body);
    r->open_directives.count--;
    if (structure_has_ended_loop(r) || !accept_end_directive(r, node))
        report_missing_end(r, node);
}

/* A loop may have a directive of OpenACC and one of XcalableMP, in either order. */
static bool starts_loop(const FDirective *directive, const Statement *next) {
    if (next->role != ROLE_DIRECTIVE)
        return next->role == ROLE_OPEN && strcmp(next->construct, "do") == 0;
    const FDirective *other = next->node->directive;
    return directive->xmp_kind == XMP_LOOP ? directive_is_loop(other->kind) : other->xmp_kind == XMP_LOOP;
}

static void read_loop(Structure *r, FStmt *node) {
    if (!starts_loop(node->directive, structure_peek(r, CONTEXT_BODY))) {
        structure_fail(r, node->loc, "expected a do loop after '%s'", name_of_directive(node));
        return;
    }
    structure_read_item(r, &node->body);
    accept_end_directive(r, node);
    if (node->directive->xmp_kind == XMP_LOOP || directive_is_compute(node->directive->kind))
        structure_note_shared_ends(r);
}

static void read_assignment(Structure *r, FStmt *node) {
    if (structure_peek(r, CONTEXT_BODY)->node->kind == FS_ASSIGN)
        structure_read_item(r, &node->body);
    else
        structure_fail(r, node->loc, "expected an assignment after '%s'", name_of_directive(node));
}

static bool has_capture_clause(const FDirective *directive) {
    for (const DirectiveToken *token = directive->tokens; token->kind != DIRECTIVE_TOKEN_END; token++)
        if (strcmp(token->text, clause_name(CLAUSE_CAPTURE)) == 0)
            return true;
    return false;
}

static void read_atomic(Structure *r, FStmt *node) {
    bool captures = has_capture_clause(node->directive);
    for (int i = 0; i < 1 + captures; i++) {
        const Statement *next = structure_peek(r, CONTEXT_BODY);
        if (next->node->kind != FS_ASSIGN) {
            structure_fail(r, node->loc, "expected %s",
                           captures ? "two assignments after 'atomic capture'" : "an assignment after 'atomic'");
            return;
        }
        structure_read_item(r, &node->body);
    }
    accept_end_directive(r, node);
}

void structure_place_directive(Structure *r, const Statement *statement) {
    FStmt *node = statement->node;
    DirectiveKind kind = node->directive->kind;
    XmpKind xmp_kind = node->directive->xmp_kind;
    r->directive_count++;
    if (r->no_execution && statement->part == PART_EXECUTION)
        structure_fail(r, node->loc, "'%s' cannot stand %s", name_of_directive(node), r->no_execution);
    else if (directive_is_loop(kind) || xmp_kind == XMP_LOOP)
        read_loop(r, node);
    else if (kind == DIRECTIVE_ATOMIC)
        read_atomic(r, node);
    else if (xmp_kind == XMP_GMOVE || xmp_kind == XMP_ARRAY)
        read_assignment(r, node);
    else if (directive_has_end(node->directive))
        read_block(r, node);
}
