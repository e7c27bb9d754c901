/* Just enough of C's lexical rules to find names in text that is known to be valid. */
#ifndef ACCC_TRANSLATOR_ACC_C_WORDS_H
#define ACCC_TRANSLATOR_ACC_C_WORDS_H

#include <stdbool.h>
#include <stddef.h>

/* A name or number, a literal, "->", or any other single byte. */
typedef struct Word {
    const char *text;
    size_t length;
} Word;

/* Takes the next word before `end`, passing over white space and comments. Returns false if there is none. */
bool next_word(const char **cursor, const char *end, Word *word);

bool word_is(Word word, const char *text);
bool word_is_name(Word word);
bool words_equal(Word a, Word b);

#endif
