/* What the files of this folder share. */
#ifndef ACCC_FRONTEND_C_XMP_NOTEBOOK_H
#define ACCC_FRONTEND_C_XMP_NOTEBOOK_H

#include "frontend/c/xmp/notes.h"
#include "xcodeml/xmp_c_outline.h"

/* The name of a variable, where it is declared or used. */
typedef struct Mention {
    Symbol *symbol;
    const Token *token;
    Position at;             /* Of a use. */
    const XmpPlace *place;   /* Of a use. */
    const Failure *obstacle; /* Why its statement was not understood, or NULL. */
    bool is_in_directive;    /* Then its token is none of the file's. */
} Mention;

typedef struct NotedOpenAcc {
    const Token *token;
    COpenAcc *directive;
} NotedOpenAcc;

typedef struct XmpNotes {
    XmpOutline *outline;
    COutline *own;
    const Token *tokens; /* All of the file's, in step with its words. */
    int token_count;
    LIST(Mention) declarations, uses;
    LIST(const Token *) sections; /* The colons that no assignment has taken yet. */
    LIST(NotedOpenAcc) openacc;
    LIST(XmpScope *) scopes; /* Those that are open, by depth. Inner ones are added when they are needed. */
    XmpPlace *place;         /* The innermost whose statement is being parsed, or NULL. */
    Map variables;           /* From a symbol. */
    Map paths;               /* From a symbol's address and a spelling. */
    Map aligned;             /* From a symbol to its variable. */
} XmpNotes;

/* notes.c */
CWord *word_of(const Parser *p, const Token *token);
/* Whether the token is a name, and not that of a member or a tag. */
bool names_something_in_scope(Position at);
XmpPlace *add_place(Parser *p, XmpDirective *directive, const Token *first);
/* Gives a place the statement from `first` up to the current token. */
CStatement *set_statement(Parser *p, XmpPlace *place, Position first);

/* variables.c */

typedef struct Brackets {
    Position open, close;
    Position colons[2]; /* Those that it has. */
    int colon_count;
} Brackets;

/* A variable or the path to a part of one, and then subscripts. */
typedef struct Designator {
    XmpVariable *variable;
    LIST(Brackets) subscripts; /* As they are written. */
    Position end;
    bool has_section;
} Designator;

/* Reads as much as it can from a name up to `limit`. */
Designator read_designator(Parser *p, Symbol *symbol, Position name, Position limit);
XmpVariable *variable_of(Parser *p, Symbol *symbol);

/* assignments.c */

/* Reads the statement from `first` up to the current token. Returns false after an error. */
bool read_assignment(Parser *p, XmpPlace *place, Position first);

#endif
