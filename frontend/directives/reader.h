/* What the parts of the grammar share: names and clause lists (grammar.c), what stands in parentheses (operands.c and
 * layout_operands.c), and the rules between clauses (check.c). */
#ifndef ACCC_FRONTEND_DIRECTIVES_READER_H
#define ACCC_FRONTEND_DIRECTIVES_READER_H

#include "frontend/directives/grammar.h"

#include <string.h>

typedef struct Reader {
    Arena *arena;
    Diagnostics *diagnostics;
    const DirectiveSource *source;
    int position;
    Directive *directive;
    const Clause *device_type; /* The one that limits the clauses from here on. */
} Reader;

static inline const DirectiveToken *reader_token(const Reader *reader) {
    return &reader->source->tokens[reader->position];
}

static inline bool directive_token_is(const DirectiveToken *token, const char *text) {
    return token->kind != DIRECTIVE_TOKEN_STRING && strcmp(token->text, text) == 0;
}

static inline bool reader_accept(Reader *reader, const char *text) {
    bool matches = directive_token_is(reader_token(reader), text);
    reader->position += matches;
    return matches;
}

/* Reports that `wanted` should stand at the current token. Returns false. */
bool reader_expected(const Reader *reader, const char *wanted);

/* Takes this text, or reports that it is missing. */
bool reader_expect(Reader *reader, const char *text);

Operand *add_operand(Reader *reader, Clause *clause, OperandRole role);
bool read_expression(Reader *reader, Operand *operand);

/* With the colon after it. */
bool read_reduction_operator(Reader *reader, ReductionOperator *reduction);

/* Up to and with the closing parenthesis. Adds a clause to the directive for each split but the last. */
bool read_splits(Reader *reader, Clause *last);

/* Reads what follows a clause's name. After an error it returns false, having skipped the parentheses. */
bool read_operands(Reader *reader, Clause *clause);

void skip_parentheses(Reader *reader);

/* Whether the clause may join those that the directive has. If not, reports why. */
bool check_clause(const Reader *reader, const Clause *clause);

void check_needed_clauses(const Reader *reader, Location loc);

#endif
