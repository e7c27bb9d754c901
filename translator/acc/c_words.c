#include "translator/acc/c_words.h"

#include <ctype.h>
#include <string.h>

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (unsigned char)byte > 127;
}

static bool starts_with_pair(const char *cursor, const char *end, const char *pair) {
    return end - cursor >= 2 && cursor[0] == pair[0] && cursor[1] == pair[1];
}

static const char *past(const char *cursor, const char *end, const char *closer) {
    const char *found = memmem(cursor, (size_t)(end - cursor), closer, strlen(closer));
    return found ? found + strlen(closer) : end;
}

static const char *skip_space(const char *cursor, const char *end) {
    while (cursor < end) {
        if (starts_with_pair(cursor, end, "/*"))
            cursor = past(cursor + 2, end, "*/");
        else if (starts_with_pair(cursor, end, "//"))
            cursor = past(cursor, end, "\n");
        else if (isspace((unsigned char)*cursor) || *cursor == '\\')
            cursor++;
        else
            break;
    }
    return cursor;
}

static const char *end_of_word(const char *start, const char *end) {
    const char *cursor = start + 1;
    if (*start == '"' || *start == '\'') {
        while (cursor < end && *cursor != *start)
            cursor += *cursor == '\\' && cursor + 1 < end ? 2 : 1;
        return cursor < end ? cursor + 1 : end;
    }
    if (starts_with_pair(start, end, "->"))
        return start + 2;
    while (is_name_byte(*start) && cursor < end && is_name_byte(*cursor))
        cursor++;
    return cursor;
}

bool next_word(const char **cursor, const char *end, Word *word) {
    const char *start = skip_space(*cursor, end);
    if (start == end)
        return false;
    *cursor = end_of_word(start, end);
    *word = (Word){start, (size_t)(*cursor - start)};
    return true;
}

bool word_is(Word word, const char *text) {
    return words_equal(word, (Word){text, strlen(text)});
}

bool word_is_name(Word word) {
    return is_name_byte(word.text[0]) && !isdigit((unsigned char)word.text[0]);
}

bool words_equal(Word a, Word b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}
