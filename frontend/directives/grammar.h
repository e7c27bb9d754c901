/* The grammar of OpenACC directives, for every language. The language splits a directive into tokens and parses the
 * expressions and variables in it. What needs types, or the code around the directive, is checked later. */
#ifndef ACCC_FRONTEND_DIRECTIVES_GRAMMAR_H
#define ACCC_FRONTEND_DIRECTIVES_GRAMMAR_H

#include "xcodeml/tree.h"

typedef enum DirectiveTokenKind {
    DIRECTIVE_TOKEN_END,
    DIRECTIVE_TOKEN_WORD, /* In lower case, if the language ignores case. */
    DIRECTIVE_TOKEN_STRING,
    DIRECTIVE_TOKEN_OTHER,
} DirectiveTokenKind;

typedef struct DirectiveToken {
    DirectiveTokenKind kind;
    const char *text; /* Of a string, its value. */
    Location loc;
} DirectiveToken;

/* Parses from the token at `*position` and moves past what it took. Returns NULL after reporting an error. */
typedef Node *OperandParser(void *language, int *position);

typedef struct DirectiveSource {
    const DirectiveToken *tokens; /* What follows `acc`, up to a DIRECTIVE_TOKEN_END. */
    void *language;
    OperandParser *parse_expression; /* Stops at a comma or a colon. */
    OperandParser *parse_reference;  /* The same, with sections. */
    bool is_fortran;                 /* Reduction operators are spelt .and., iand and so on. */
} DirectiveSource;

/* Reports all that is wrong. A wrong clause is left out, and NULL is returned if nothing usable is left.
 * The name in routine(name) or bind(name) is left as a word, for the language to look up. */
Directive *grammar_parse(Arena *arena, Diagnostics *diagnostics, const DirectiveSource *source);

/* Reads only the name of a directive, from the token at `*position`. A misspelt one is reported, and gives the kind
 * that was probably meant or else DIRECTIVE_KIND_COUNT. */
DirectiveKind grammar_read_name(Arena *arena, Diagnostics *diagnostics, const DirectiveToken *tokens, int *position);

/* Whether a word is part of a directive's name, or names a clause. */
bool grammar_is_keyword(const char *word);

/* Whether a word has a meaning of its own inside some clause: max, readonly, none. */
bool grammar_is_operand_keyword(const char *word);

/* The same for a word that stands alone in brackets, in the clause of this name. */
bool grammar_is_keyword_in_brackets(const char *clause, const char *word);

#endif
