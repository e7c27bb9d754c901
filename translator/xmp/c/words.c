/* Reading the program's words, and replacing them. */
#include "translator/xmp/c/c_writer.h"

#include <string.h>

bool c_word_is(const CWord *word, const char *text) {
    return strcmp(word->text, text) == 0;
}

bool c_is_among(const CWord *word, const char *const *texts) {
    while (*texts && !c_word_is(word, *texts))
        texts++;
    return *texts;
}

static bool is_any_of(const CWord *word, const char *characters) {
    return word->text[0] && !word->text[1] && strchr(characters, word->text[0]);
}

CWord *c_word_at(const COutline *outline, size_t offset) {
    CWord *low = outline->words.first, *high = outline->words.end;
    while (low < high) {
        CWord *middle = low + (high - low) / 2;
        if (middle->span.begin < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

CPhrase c_phrase_of(const COutline *outline, const Node *node) {
    return (CPhrase){c_word_at(outline, node->begin), c_word_at(outline, node->end)};
}

CWord *c_skip_expression(CWord *word, const char *separators) {
    for (int depth = 0, conditionals = 0; *word->text; word++) {
        bool continues_conditional = conditionals && c_word_is(word, ":");
        if (!depth && !continues_conditional && (is_any_of(word, separators) || is_any_of(word, ")]}")))
            break;
        conditionals += c_word_is(word, "?") - continues_conditional;
        depth += is_any_of(word, "([{") - is_any_of(word, ")]}");
    }
    return word;
}

CWord *c_partner(CWord *open) {
    return c_skip_expression(open + 1, "");
}

const char *c_render(Arena *arena, CPhrase phrase) {
    Buffer text = buffer_new(arena);
    for (const CWord *word = phrase.first; word < phrase.end; word++) {
        const char *own = word->replacement ? word->replacement : word->text;
        if (text.length && *own && word->follows_space)
            buffer_putc(&text, ' ');
        buffer_puts(&text, own);
    }
    return text.bytes;
}

void c_replace(CPhrase phrase, const char *text) {
    for (CWord *word = phrase.first; word < phrase.end; word++)
        word->replacement = word == phrase.first ? text : "";
}

/* A macro call in which anything is replaced gives way to all that it expands to. */
void c_splice_words(CWriter *writer) {
    CPhrase all = writer->outline->words;
    for (CWord *first = all.first, *end = first; first < all.end; first = end) {
        bool is_changed = false;
        for (; end < all.end && end->span.begin == first->span.begin; end++)
            is_changed |= end->replacement != NULL;
        if (is_changed)
            splice_edit(&writer->splice, end - first > 1 ? EDIT_CODE : EDIT_WORDS, first->span.begin, first->span.end,
                        c_render(writer->base.arena, (CPhrase){first, end}));
    }
}
