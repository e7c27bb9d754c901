/* Splits bytes into preprocessing tokens. It never fails: what is not C becomes a stray token. */
#ifndef ACCC_FRONTEND_C_PREPROCESSOR_LEXER_H
#define ACCC_FRONTEND_C_PREPROCESSOR_LEXER_H

#include "frontend/c/token.h"

typedef struct Lexer {
    Names *names;
    const char *text, *at, *end, *line_start;
    const char *token_end; /* After the last byte taken, which a line splice may follow. */
    bool starts_line;
    /* Line markers change these. */
    const char *file;
    int line;
    bool is_system;
} Lexer;

Lexer lexer_new(Names *names, const char *file, const char *text, size_t length);

/* The next token, on whatever line. */
Token lexer_next(Lexer *lexer);

/* Appends the remaining tokens of the line, and stops before its newline. */
void lexer_read_line(Lexer *lexer, TokenList *tokens);

size_t lexer_offset(const Lexer *lexer);

#endif
