/* One statement at a time. Its part in the block structure is told from its keywords alone, so that the structure is
 * right even where the rest is not understood. */
#ifndef ACCC_FRONTEND_FORTRAN_SYNTAX_STATEMENTS_STATEMENT_H
#define ACCC_FRONTEND_FORTRAN_SYNTAX_STATEMENTS_STATEMENT_H

#include "frontend/fortran/syntax/statements/expression.h"

/* Some statements can only be told from others by where they stand. */
typedef enum StatementContext {
    CONTEXT_BODY,
    CONTEXT_FILE,
    CONTEXT_PROCEDURES, /* After the `contains` of a program unit. */
    CONTEXT_INTERFACE,
    CONTEXT_BINDINGS, /* After the `contains` of a type. */
    CONTEXT_ENUM,
} StatementContext;

typedef enum StatementRole {
    ROLE_SIMPLE,
    ROLE_OPEN, /* Starts a construct. */
    ROLE_UNIT,
    ROLE_DIRECTIVE,
    /* These end a list of statements: */
    ROLE_BRANCH,
    ROLE_CONTAINS,
    ROLE_END,
    ROLE_END_DIRECTIVE,
    ROLE_END_OF_FILE,
} StatementRole;

typedef enum StatementPart { PART_ANY, PART_SPECIFICATION, PART_EXECUTION } StatementPart;

typedef struct Statement {
    const LogicalLine *line;
    StatementRole role;
    StatementPart part;
    FStmt *node;
    FStmtList further; /* The groups of an equivalence statement after the first. */
    /* The word after the `end` of the construct that it starts or is a branch of. Of an end statement, its own rest. */
    const char *construct;
    FBranch *branch;       /* The one that it starts. */
    int terminal_label_at; /* Of a do statement, its index in the line. */
    FProgramUnit *unit;
    const char *fault; /* Why a branch was not understood. */
} Statement;

Statement scan_statement(Scanner *s, StatementContext context);
/* The statement that a one-line if, where or forall governs. */
FStmt *scan_inner_statement(Scanner *s);
/* Makes the node an FS_OTHER, which cannot be used for that reason. */
void statement_give_up(Arena *arena, FStmt *node, const char *fault);

/* Reads what follows the keyword, or returns false if the statement is of another kind after all. */
typedef bool StatementReader(Scanner *s, Statement *statement);

typedef struct StatementForm {
    const char *keyword;
    FStmtKind kind;
    StatementReader *read;   /* NULL if nothing after the keyword matters. */
    const char *description; /* Of an FS_OTHER. */
    const char *construct;   /* If it always starts one. */
    FOtherKind other_kind;
} StatementForm;

/* Reads the statement by the first of the forms that fits. */
bool scan_by_forms(Scanner *s, Statement *statement, const StatementForm *forms, int count);

/* Each returns false, having changed nothing, if the statement is not of its kind. */
bool scan_unit_header(Scanner *s, Statement *statement, StatementContext context);
bool scan_declaration(Scanner *s, Statement *statement, StatementContext context);
bool scan_specification(Scanner *s, Statement *statement);
bool scan_assignment(Scanner *s, Statement *statement);
bool scan_execution(Scanner *s, Statement *statement);

FDeclarator *scan_add_declarator(Scanner *s, FStmt *node, FDeclarator shared);
/* The same, with the name that is next. */
FDeclarator *scan_named_declarator(Scanner *s, FStmt *node, FDeclarator shared);
/* A name, "operator(+)", "assignment(=)" or "read(formatted)". */
const char *scan_generic_name(Scanner *s);
/* What follows `bind`. Returns the label, or NULL if it gives none. */
const char *scan_binding_label(Scanner *s);
/* The values of a data statement, with the slashes around them. */
void scan_data_values(Scanner *s, FExprList *values);
/* The names of a dummy argument list, if one is next. */
bool scan_dummies(Scanner *s, StringList *dummies);

/* The module that the line uses or is a submodule of, or NULL. */
const char *scan_module_reached(Scanner s);

/* Sorts a directive's line into a directive or an end directive. After an error it may be of no kind. */
Statement scan_directive(Scanner *s, Diagnostics *diagnostics);
bool directive_has_end(const FDirective *directive);
/* Empty if it is of no kind. */
const char *name_of_directive(const FStmt *node);

#endif
