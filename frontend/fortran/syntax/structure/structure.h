/* Puts statements together: into program units (program_units.c), into constructs (constructs.c), and under the
 * directives that govern them (placement.c). The first error in the structure ends the reading. */
#ifndef ACCC_FRONTEND_FORTRAN_SYNTAX_STRUCTURE_STRUCTURE_H
#define ACCC_FRONTEND_FORTRAN_SYNTAX_STRUCTURE_STRUCTURE_H

#include "frontend/fortran/syntax/statements/statement.h"

typedef struct OpenLoop {
    Statement opening;
    struct OpenLoop *outer;
} OpenLoop;

/* A loop of the host that has the same last statement as a compute region in it. */
typedef struct SharedEnd {
    const Statement *opening;
    const LogicalLine *region_end;
} SharedEnd;

typedef struct Structure {
    Arena *arena;
    Diagnostics *diagnostics;
    const FortranOptions *options;
    LogicalLineList lines;
    int next;
    Statement peeked;        /* The one at `next`, if it has a node. */
    const LogicalLine *last; /* The one that was taken last, or else the first. */
    int last_label;          /* Of the last statement that was taken. */
    OpenLoop *loop;          /* The innermost, or NULL. */
    LIST(SharedEnd) shared_ends;
    int depth;
    int errors_before;
    const char *no_execution; /* Where we are, if no executable directive may stand here. */
    LIST(const FStmt *) open_directives;
    int directive_count;
} Structure;

/* Valid until the next statement is taken. */
const Statement *structure_peek(Structure *r, StatementContext context);
Statement structure_take(Structure *r, StatementContext context);

static inline bool statement_ends_list(const Statement *statement) {
    return statement->role >= ROLE_BRANCH;
}

/* Whether the statement that was taken last has the label that the innermost loop ends on. */
static inline bool structure_has_ended_loop(const Structure *r) {
    return r->loop && r->last_label && r->last_label == r->loop->opening.node->terminal_label;
}

/* Reports the error, unless an earlier one may have caused it, and skips the rest of the file. Returns whether it did
 * report it. */
bool structure_fail(Structure *r, Location loc, const char *format, ...) DIAG_FORMAT;
/* Fails because the next statement is not `wanted`, which ends what starts at `start`. */
void structure_expected(Structure *r, const char *wanted, Location start);
/* As scan_descend. */
bool structure_descend(Structure *r, Location loc);

/* Adds the next statement, or the whole construct that it starts. */
void structure_read_item(Structure *r, FStmtList *list);
/* Reads up to a statement that ends the list, or through the last statement of the innermost loop. */
void structure_read_list(Structure *r, FStmtList *list);
/* Takes the end statement of a construct or a program unit. A label on it becomes a statement of `body`. */
void structure_read_end(Structure *r, const char *construct, bool may_be_bare, Location start, FStmtList *body);

FProgramUnit *structure_read_unit(Structure *r, StatementContext context);

/* Reads what the directive governs, and its end directive. */
void structure_place_directive(Structure *r, const Statement *statement);
/* Fails if the next statement is a directive, since none may stand at that place. */
void structure_refuse_directive(Structure *r, StatementContext context, const char *place);
/* Fails at the end directive that is next, in a construct or program unit where its directive did not start. */
void structure_refuse_end_directive(Structure *r, const char *construct, Location start);

/* shared_labels.c. Called when a construct that code must follow has just been read. */
void structure_note_shared_ends(Structure *r);
/* The same program, in which each of those loops has an end statement of its own. */
Buffer structure_part_shared_ends(const Structure *r, const Buffer *text);

#endif
