/* Lists of words: command lines, and the comma lists in options. */
#ifndef ACCC_FRONTEND_DRIVER_SUPPORT_WORDS_H
#define ACCC_FRONTEND_DRIVER_SUPPORT_WORDS_H

#include "xcodeml/support/arena.h"

#include <stdbool.h>

/* A list that lasts to the end of the enclosing block. */
#define WORDS(...) \
    ((StringList){.items = (const char *[]){__VA_ARGS__}, .count = COUNT_OF(((const char *[]){__VA_ARGS__}))})

void words_add(Arena *arena, StringList *list, StringList words);
bool words_contain(StringList list, const char *word);
const char *words_join(Arena *arena, StringList list, const char *separator);

/* Splits at any of the separators, and leaves out empty pieces. */
StringList words_split_at(Arena *arena, const char *text, const char *separators);

/* The syntax of a response file: white space separates, quotes group and a backslash takes the next byte as it is.
 * A shell reads what is joined in the same way. */
StringList words_split_quoted(Arena *arena, const char *text);
const char *words_join_quoted(Arena *arena, StringList list);

/* What follows `prefix` in `word`, or NULL if the word starts otherwise. */
const char *word_after(const char *word, const char *prefix);

/* A pattern is a word, or a prefix followed by '*'. */
bool word_matches(const char *word, const char *pattern);
bool word_matches_any(const char *word, StringList patterns);

#endif
