#include "frontend/driver/support/words.h"

#include "xcodeml/support/buffer.h"

#include <ctype.h>
#include <string.h>

void words_add(Arena *arena, StringList *list, StringList words) {
    LIST_FOR (word, words)
        LIST_PUSH(arena, *list, word);
}

bool words_contain(StringList list, const char *word) {
    LIST_FOR (item, list)
        if (strcmp(item, word) == 0)
            return true;
    return false;
}

const char *words_join(Arena *arena, StringList list, const char *separator) {
    Buffer text = buffer_new(arena);
    for (int i = 0; i < list.count; i++)
        buffer_printf(&text, "%s%s", i > 0 ? separator : "", list.items[i]);
    return text.bytes;
}

StringList words_split_at(Arena *arena, const char *text, const char *separators) {
    StringList words = {0};
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        LIST_PUSH(arena, words, arena_copy(arena, text, length));
        text += length;
    }
    return words;
}

/* Returns the text after the word. */
static const char *read_quoted_word(const char *text, Buffer *word) {
    char quote = '\0';
    for (; *text && (quote || !isspace((unsigned char)*text)); text++) {
        if (*text == '\\' && text[1])
            buffer_putc(word, *++text);
        else if (*text == quote)
            quote = '\0';
        else if (!quote && (*text == '"' || *text == '\''))
            quote = *text;
        else
            buffer_putc(word, *text);
    }
    return text;
}

StringList words_split_quoted(Arena *arena, const char *text) {
    StringList words = {0};
    while (*(text += strspn(text, " \t\n\v\f\r"))) {
        Buffer word = buffer_new(arena);
        text = read_quoted_word(text, &word);
        LIST_PUSH(arena, words, word.bytes);
    }
    return words;
}

const char *words_join_quoted(Arena *arena, StringList list) {
    Buffer text = buffer_new(arena);
    LIST_FOR (word, list) {
        if (text.length > 0)
            buffer_putc(&text, ' ');
        if (!*word)
            buffer_puts(&text, "''");
        for (const char *byte = word; *byte; byte++) {
            if (isspace((unsigned char)*byte) || strchr("\\\"'`$;&|<>()*?[", *byte))
                buffer_putc(&text, '\\');
            buffer_putc(&text, *byte);
        }
    }
    return text.bytes;
}

const char *word_after(const char *word, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(word, prefix, length) == 0 ? word + length : NULL;
}

bool word_matches(const char *word, const char *pattern) {
    size_t length = strcspn(pattern, "*");
    return strncmp(word, pattern, length) == 0 && (pattern[length] == '*' || word[length] == '\0');
}

bool word_matches_any(const char *word, StringList patterns) {
    LIST_FOR (pattern, patterns)
        if (word_matches(word, pattern))
            return true;
    return false;
}
