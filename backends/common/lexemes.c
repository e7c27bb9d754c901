#include "backends/common/lexemes.h"

#include <ctype.h>
#include <string.h>

bool lexeme_is_any(const Lexeme *word, const char *choices) {
    for (const char *space = choices; space[1]; space = strchr(space + 1, ' '))
        if (strncmp(space + 1, word->text, word->length) == 0 && space[1 + word->length] == ' ')
            return true;
    return false;
}

bool lexeme_is(const Lexeme *word, const char *text) {
    return word->length == strlen(text) && memcmp(word->text, text, word->length) == 0;
}

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

bool lexeme_is_number(const Lexeme *word) {
    return isdigit((unsigned char)word->text[0]);
}

bool lexeme_is_name(const Lexeme *word) {
    return is_name_byte(word->text[0]) && !lexeme_is_number(word);
}

static const char *skip_line(const char *text) {
    for (; *text && *text != '\n'; text++)
        if (text[0] == '\\' && text[1])
            text++;
    return text;
}

static const char *skip_blanks(const char *text) {
    for (;;) {
        if (isspace((unsigned char)*text)) {
            text++;
        } else if (*text == '#' || (text[0] == '/' && text[1] == '/')) {
            text = skip_line(text);
        } else if (text[0] == '/' && text[1] == '*') {
            const char *close = strstr(text + 2, "*/");
            text = close ? close + 2 : strchr(text, '\0');
        } else {
            return text;
        }
    }
}

static const char *skip_literal(const char *text) {
    char quote = *text++;
    for (; *text && *text != quote && *text != '\n'; text++)
        if (text[0] == '\\' && text[1])
            text++;
    return *text == quote ? text + 1 : text;
}

Lexeme lexeme_read(const char **cursor) {
    const char *start = skip_blanks(*cursor), *end = start;
    if (*start == '"' || *start == '\'') {
        end = skip_literal(start);
    } else if (is_name_byte(*start)) {
        bool is_number = isdigit((unsigned char)*start);
        while (is_name_byte(*end) || (is_number && (*end == '\'' || *end == '.')))
            end++;
    } else if (*start) {
        end += start[0] == ':' && start[1] == ':' ? 2 : 1;
    }
    *cursor = end;
    return (Lexeme){start, (size_t)(end - start)};
}
