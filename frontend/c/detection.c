/* The quick test for directives. It runs on every file of a build, so it looks only around each `acc`. */
#include "frontend/c/c_frontend.h"
#include "frontend/directives/grammar.h"

#include <ctype.h>
#include <string.h>

/* How far it looks for the start of a line. Beyond that it assumes the worst. */
enum { LOOK_BACK_LIMIT = 4096, LONGEST_KEYWORD = 31 };

typedef struct Text {
    const char *begin, *end;
} Text;

static bool is_word_byte(char byte) {
    return byte == '_' || isalnum((unsigned char)byte);
}

static bool is_space(char byte) {
    return byte == '\\' || isspace((unsigned char)byte);
}

static const char *skip_space(Text text, const char *at) {
    while (at < text.end && is_space(*at))
        at++;
    return at;
}

static bool comes_before(Text text, const char *at, const char *word) {
    while (at > text.begin && is_space(at[-1]))
        at--;
    size_t length = strlen(word);
    return (size_t)(at - text.begin) >= length && memcmp(at - length, word, length) == 0;
}

static bool follows_splice(Text text, const char *newline) {
    while (newline > text.begin && (newline[-1] == '\r' || newline[-1] == ' ' || newline[-1] == '\t'))
        newline--;
    return newline > text.begin && newline[-1] == '\\';
}

static bool is_on_hash_line(Text text, const char *word) {
    const char *start = word;
    for (; start > text.begin && (start[-1] != '\n' || follows_splice(text, start - 1)); start--)
        if (word - start > LOOK_BACK_LIMIT)
            return true;
    return *skip_space(text, start) == '#';
}

static bool starts_keyword(Text text, const char *at) {
    char word[LONGEST_KEYWORD + 1] = "";
    for (int i = 0; i < LONGEST_KEYWORD && at + i < text.end && is_word_byte(at[i]); i++)
        word[i] = at[i];
    return grammar_is_keyword(word);
}

/* `_Pragma("acc ...")`, `PRAGMA(acc ...)` or `PRAGMA(acc, loop)`. No word ever follows a variable named acc. */
static bool may_reach_pragma_operator(Text text, const char *word, const char *after) {
    if (comes_before(text, word, "\""))
        return true;
    if (after == text.end || !(comes_before(text, word, "(") || comes_before(text, word, ",")))
        return false;
    return is_word_byte(*after) || (*after == ',' && starts_keyword(text, skip_space(text, after + 1)));
}

bool c_may_have_directives(const char *bytes, size_t length) {
    static const char acc[] = "acc";
    Text text = {bytes, bytes + length};
    for (const char *word = bytes; (word = memmem(word, (size_t)(text.end - word), acc, strlen(acc))); word++) {
        const char *end = word + strlen(acc);
        if ((word > bytes && is_word_byte(word[-1])) || (end < text.end && is_word_byte(*end)))
            continue;
        if (comes_before(text, word, "pragma") || comes_before(text, word, "*/") || is_on_hash_line(text, word) ||
            may_reach_pragma_operator(text, word, skip_space(text, end)))
            return true;
    }
    return false;
}
