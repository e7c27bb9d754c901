/* A rough reader of C and C++, for text that no front end of ours parses. A lexeme is a name, a number, a literal, `::`
 * or any other single character. */
#ifndef ACCC_BACKENDS_COMMON_LEXEMES_H
#define ACCC_BACKENDS_COMMON_LEXEMES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Lexeme {
    const char *text;
    size_t length; /* 0 at the end of the text. */
} Lexeme;

/* Skips comments and preprocessing directives. */
Lexeme lexeme_read(const char **cursor);

bool lexeme_is(const Lexeme *word, const char *text);
/* Whether the word is one of `choices`, each of which has a space on both sides. */
bool lexeme_is_any(const Lexeme *word, const char *choices);
bool lexeme_is_name(const Lexeme *word);
bool lexeme_is_number(const Lexeme *word);

#endif
