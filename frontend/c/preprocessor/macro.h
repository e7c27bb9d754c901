/* Macros: their definitions (macro.c), the tokens that one call stands for (substitute.c), and rescanning (expand.c).
 */
#ifndef ACCC_FRONTEND_C_PREPROCESSOR_MACRO_H
#define ACCC_FRONTEND_C_PREPROCESSOR_MACRO_H

#include "frontend/c/token.h"

typedef enum MacroKind {
    MACRO_DEFINED,
    MACRO_LINE,
    MACRO_FILE,
    MACRO_FILE_NAME,
    MACRO_BASE_FILE,
    MACRO_INCLUDE_LEVEL,
    MACRO_COUNTER,
    MACRO_DATE,
    MACRO_TIME,
    MACRO_TIMESTAMP,
    MACRO_PRAGMA,
} MacroKind;

typedef struct Macro {
    MacroKind kind;
    bool takes_arguments, is_variadic;
    int parameter_count; /* The variable arguments count as one. */
    TokenList body;
    int *parameter_at; /* For each token of the body, the parameter that it names, or -1. */
    bool is_active;    /* Its replacement is being rescanned. */
} Macro;

/* What all expansions in a file share. */
typedef struct MacroState {
    Names *names;
    Diagnostics *diagnostics;
    const char *base_file;
    int include_level, counter;
    Arena scratch;       /* Holds tokens on their way to the output. */
    size_t scratch_used; /* In tokens. */
    int depth;           /* Of arguments being expanded. */
    bool has_failed;     /* A limit was passed, and that was reported. */
} MacroState;

typedef struct TokenSpan {
    Token *tokens;
    int count;
} TokenSpan;

typedef struct Argument {
    TokenSpan written, expanded;
    bool is_expanded;
    bool is_omitted; /* The call ends before its variable arguments. */
} Argument;

typedef struct ExpansionFrame {
    TokenSpan rest;
    Macro *macro; /* Or NULL. */
} ExpansionFrame;

/* A stream of tokens in which macros are being replaced. */
typedef struct Expansion {
    MacroState *state;
    LIST(ExpansionFrame) frames;
    /* What follows the frames, if anything does. */
    Token (*read_source)(void *source);
    void *source;
    Token lookahead, last_taken; /* From the source. */
    bool has_lookahead;
    bool owes_space; /* A call that stood after a space has not yet given a token. */
} Expansion;

void macro_define_builtins(Names *names);

/* `line` is what follows `#define`. */
void macro_define(Names *names, const Token *line, int count);

/* The one token that a macro of a kind other than MACRO_DEFINED stands for. */
Token macro_builtin_value(MacroState *state, MacroKind kind, const Token *call, TokenSpan argument);

/* The body of the macro that `call` names, with arguments put in and # and ## applied. */
TokenSpan macro_substitute(MacroState *state, const Macro *macro, const Token *call, Argument *arguments);

/* The tokens must outlive the expansion, which may paint them. */
Expansion expansion_of_span(MacroState *state, TokenSpan span);

/* The next token, as it stands. */
Token expansion_take(Expansion *expansion);
const Token *expansion_peek(Expansion *expansion);

/* If the token that was just taken calls a macro, takes the rest of the call and puts its replacement in front. */
bool expansion_replace(Expansion *expansion, const Token *token);

/* Whether the next token comes from the source, since all replacements are used up. */
bool expansion_is_at_source(Expansion *expansion);

/* Expands every macro in the span. The result lives in the scratch arena. */
TokenSpan macro_expand_span(MacroState *state, TokenSpan span);

/* Adds to a list in the scratch arena, unless that would pass the limit on the size of one expansion. */
void macro_push_scratch(MacroState *state, TokenList *list, const Token *token);

/* Frees the scratch arena if that is worth it. No replacement may be under way. */
void macro_reclaim_scratch(Expansion *expansion);

#endif
