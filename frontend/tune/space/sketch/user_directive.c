#include "frontend/tune/space/sketch/user_directive.h"

#include "frontend/driver/support/words.h"

#include <ctype.h>
#include <string.h>

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

/* Appends what one line adds to the directive. Returns false for a comment that goes on past it. */
static bool join_line(UserDirective *directive, const Source *source, int number, bool is_first, Buffer *joined) {
    Arena *arena = joined->arena;
    Line line = listing_line(&source->file, number);
    bool is_c = source->form == FORM_C;
    const char *start = is_c && !is_first ? line.begin : source_after_sentinel(source, number);
    if (!start) {
        if (line_indent(line) < line.length)
            LIST_PUSH(arena, directive->comments, arena_copy(arena, line.begin, (size_t)line.length));
        return !is_first && *line.begin != '#';
    }
    if (source->form == FORM_FIXED && source->line_length && line.length > source->line_length)
        line.length = source->line_length;
    start += source->form == FORM_FIXED && start < line.begin + line.length;
    char *text = arena_copy(arena, start, (size_t)(line.begin + line.length - start));
    char *comment = !is_c ? strchr(text, '!') : strstr(text, "/*") ? strstr(text, "/*") : strstr(text, "//");
    if (comment) {
        const char *words = line_trimmed(arena, (Line){.begin = comment, .length = (int)strlen(comment)});
        if (is_c && comment[1] == '*' && strstr(words, "*/") != words + strlen(words) - strlen("*/"))
            return false;
        LIST_PUSH(arena, directive->comments, words);
        *comment = '\0';
    }
    char *first = text + strspn(text, " \t"), *mark = strrchr(first + (*first == '&'), is_c ? '\\' : '&');
    if (mark)
        *mark = '\0';
    buffer_puts(joined, !is_c && *first == '&' ? first + 1 : text);
    return true;
}

static const char *skip_parentheses(const char *at) {
    for (int depth = 0; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        if (!depth)
            return at + 1;
    }
    return NULL;
}

static bool split_words(Arena *arena, UserDirective *directive, const char *text) {
    for (const char *at = text; *(at += strspn(at, " \t,"));) {
        const char *start = at;
        while (is_word_byte(*at))
            at++;
        char *name = arena_copy(arena, start, (size_t)(at - start));
        for (char *letter = name; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        const char *open = at + strspn(at, " \t");
        at = *open == '(' ? skip_parentheses(open) : at;
        if (!*name || !at)
            return false;
        UserWord word = {
            name, words_join(arena, words_split_at(arena, arena_copy(arena, start, (size_t)(at - start)), " \t"), " "),
            *open == '(' ? arena_copy(arena, open + 1, (size_t)(at - open - 2)) : NULL};
        LIST_PUSH(arena, directive->words, word);
    }
    return true;
}

UserDirective user_directive_read(Arena *arena, const Source *source, const Step *step) {
    UserDirective directive = {0};
    Buffer joined = buffer_new(arena);
    bool is_plain = step->line > 0;
    for (int line = step->line; is_plain && line <= step->directive_last_line; line++)
        is_plain = join_line(&directive, source, line, line == step->line, &joined);
    return is_plain && split_words(arena, &directive, joined.bytes) ? directive : (UserDirective){0};
}

const UserWord *user_directive_find(const UserDirective *directive, StringList names) {
    LIST_FOR (word, directive->words)
        if (words_contain(names, word.name))
            return &directive->words.items[word_index];
    return NULL;
}

const char *user_directive_respell(Arena *arena, const UserDirective *directive, StringList dropped,
                                   const char *added) {
    Buffer text = buffer_new(arena);
    const UserWord *device_type = user_directive_find(directive, WORDS("device_type", "dtype"));
    int general = device_type ? (int)(device_type - directive->words.items) : directive->words.count;
    LIST_FOR (word, directive->words) {
        if (word_index >= general || !words_contain(dropped, word.name))
            buffer_printf(&text, "%s%s", word_index ? " " : "", word.text);
        if (word_index + 1 == general)
            buffer_puts(&text, added);
    }
    return text.bytes;
}
