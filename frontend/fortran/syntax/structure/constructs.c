#include "frontend/fortran/syntax/structure/structure.h"

#include <string.h>

void structure_read_list(Structure *r, FStmtList *list) {
    while (!structure_has_ended_loop(r) && !statement_ends_list(structure_peek(r, CONTEXT_BODY)))
        structure_read_item(r, list);
}

/* A construct that was not understood keeps its statements in a branch. */
static FStmtList *body_of(Structure *r, FStmt *node) {
    if (node->kind != FS_OTHER)
        return &node->body;
    FBranch *branch = ARENA_NEW(r->arena, FBranch);
    LIST_PUSH(r->arena, node->branches, branch);
    return &branch->body;
}

static void read_loop(Structure *r, const Statement *opening) {
    FStmt *node = opening->node;
    FStmtList *body = body_of(r, node);
    int label = node->terminal_label;
    OpenLoop *loop = ARENA_NEW(r->arena, OpenLoop);
    *loop = (OpenLoop){*opening, r->loop};
    r->loop = loop;
    r->last_label = 0;
    structure_read_list(r, body);
    const Statement *next = structure_has_ended_loop(r) ? NULL : structure_peek(r, CONTEXT_BODY);
    if (next && label && next->node->label != label && next->role != ROLE_END_DIRECTIVE)
        structure_expected(r, arena_format(r->arena, "label %d", label), node->loc);
    else if (next)
        structure_read_end(r, "do", false, node->loc, body);
    r->loop = loop->outer;
}

static bool at_branch_of(Structure *r, const char *construct) {
    const Statement *next = structure_peek(r, CONTEXT_BODY);
    return next->role == ROLE_BRANCH && strcmp(next->construct, construct) == 0;
}

static FStmtList *read_branch(Structure *r, FStmt *node, const Statement *start) {
    if (start->fault && node->kind != FS_OTHER)
        statement_give_up(r->arena, node, start->fault);
    LIST_PUSH(r->arena, node->branches, start->branch);
    structure_read_list(r, &start->branch->body);
    return &start->branch->body;
}

static void read_branches(Structure *r, const Statement *opening) {
    FStmt *node = opening->node;
    FStmtList *last_body = NULL;
    if (opening->branch)
        last_body = read_branch(r, node, opening);
    else
        structure_refuse_directive(r, CONTEXT_BODY, "before the first case of a select construct");
    while (at_branch_of(r, opening->construct)) {
        Statement start = structure_take(r, CONTEXT_BODY);
        last_body = read_branch(r, node, &start);
    }
    structure_read_end(r, opening->construct, false, node->loc, last_body);
}

/* The statements of a definition, among which no directive may stand. */
static void read_members(Structure *r, StatementContext context, const char *place, FStmtList *members) {
    for (;;) {
        structure_refuse_directive(r, context, place);
        if (statement_ends_list(structure_peek(r, context)))
            return;
        structure_read_item(r, members);
    }
}

static void read_type(Structure *r, FStmt *node) {
    const char *place = "in the definition of a type";
    FStmtList *members = body_of(r, node);
    read_members(r, CONTEXT_BODY, place, members);
    if (structure_peek(r, CONTEXT_BODY)->role == ROLE_CONTAINS) {
        structure_take(r, CONTEXT_BODY);
        read_members(r, CONTEXT_BINDINGS, place, members);
    }
    structure_read_end(r, "type", false, node->loc, NULL);
}

static void adopt_declarators(Structure *r, FStmt *node, const FStmt *member) {
    LIST_FOR (declarator, member->declarators)
        LIST_PUSH(r->arena, node->declarators, declarator);
    if (member->kind == FS_OTHER) {
        node->kind = FS_OTHER;
        node->name = member->name;
    }
}

static void read_enum(Structure *r, FStmt *node) {
    FStmtList members = {0};
    read_members(r, CONTEXT_ENUM, "in an enumeration", &members);
    LIST_FOR (member, members)
        adopt_declarators(r, node, member);
    structure_read_end(r, "enum", false, node->loc, NULL);
}

static void read_interface(Structure *r, FStmt *node) {
    for (;;) {
        structure_refuse_directive(r, CONTEXT_INTERFACE, "between the bodies of an interface block");
        StatementRole role = structure_peek(r, CONTEXT_INTERFACE)->role;
        if (role == ROLE_UNIT)
            LIST_PUSH(r->arena, node->units, structure_read_unit(r, CONTEXT_INTERFACE));
        else if (role == ROLE_SIMPLE)
            adopt_declarators(r, node, structure_take(r, CONTEXT_INTERFACE).node);
        else
            break;
    }
    structure_read_end(r, "interface", false, node->loc, NULL);
}

static void read_construct(Structure *r, const Statement *opening) {
    const char *construct = opening->construct, *outer_restriction = r->no_execution;
    FStmt *node = opening->node;
    if (strcmp(construct, "where") == 0 || strcmp(construct, "forall") == 0)
        r->no_execution = arena_format(r->arena, "in a %s construct", construct);
    if (strcmp(construct, "do") == 0) {
        read_loop(r, opening);
    } else if (opening->branch || strcmp(construct, "select") == 0) {
        read_branches(r, opening);
    } else if (strcmp(construct, "type") == 0) {
        read_type(r, node);
    } else if (strcmp(construct, "enum") == 0) {
        read_enum(r, node);
    } else if (strcmp(construct, "interface") == 0) {
        read_interface(r, node);
    } else {
        FStmtList *body = body_of(r, node);
        structure_read_list(r, body);
        structure_read_end(r, construct, false, node->loc, body);
    }
    r->no_execution = outer_restriction;
}

void structure_read_item(Structure *r, FStmtList *list) {
    Statement statement = structure_take(r, CONTEXT_BODY);
    LIST_PUSH(r->arena, *list, statement.node);
    LIST_FOR (further, statement.further)
        LIST_PUSH(r->arena, *list, further);
    if (statement.role == ROLE_SIMPLE || !structure_descend(r, statement.node->loc))
        return;
    if (statement.role == ROLE_DIRECTIVE)
        structure_place_directive(r, &statement);
    else
        read_construct(r, &statement);
    r->depth--;
    statement.node->end = r->last->end;
}
