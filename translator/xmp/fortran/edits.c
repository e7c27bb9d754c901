/* New statements, and replacements within those of the program. */
#include "translator/xmp/fortran/fortran_writer.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

void fw_statement(FortranWriter *w, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LIST_PUSH(w->arena, w->code, ((NewStatement){arena_vformat(w->arena, format, arguments), NULL}));
    va_end(arguments);
}

void fw_append(FortranWriter *w, Statements *list) {
    LIST_FOR (statement, w->code)
        LIST_PUSH(w->arena, *list, statement);
    w->code = (Statements){0};
}

void fw_prepend(FortranWriter *w, Statements *list) {
    LIST_FOR (statement, *list)
        LIST_PUSH(w->arena, w->code, statement);
    *list = w->code;
    w->code = (Statements){0};
}

Statements *fw_statements_of(FortranWriter *w, Map *map, const FXmpUnit *unit) {
    if (!map_get(map, unit))
        map_put(w->arena, map, unit, ARENA_NEW(w->arena, Statements));
    return map_get(map, unit);
}

static LineChanges *changes_at(const FortranWriter *w, size_t offset) {
    int low = 0, high = w->file->lines.count - 1;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (w->file->lines.items[middle]->code.end >= offset)
            high = middle;
        else
            low = middle + 1;
    }
    return &w->changes[low];
}

void fw_replace(FortranWriter *w, XmpSpan span, const char *text) {
    LIST_PUSH(w->arena, changes_at(w, span.begin)->replacements, ((Replacement){span, text}));
}

static const Replacement *first_within(const LineChanges *changes, XmpSpan span) {
    const Replacement *first = NULL;
    for (int i = 0; i < changes->replacements.count; i++) {
        const Replacement *next = &changes->replacements.items[i];
        if (next->span.begin < span.begin || next->span.end > span.end)
            continue;
        if (!first || next->span.begin < first->span.begin ||
            (next->span.begin == first->span.begin && next->span.end >= first->span.end))
            first = next;
    }
    return first;
}

const char *fw_render(const FortranWriter *w, XmpSpan span) {
    const LineChanges *changes = changes_at(w, span.begin);
    Buffer text = buffer_new(w->arena);
    for (const Replacement *next; (next = first_within(changes, span)); span.begin = next->span.end) {
        buffer_append(&text, w->file->code + span.begin, next->span.begin - span.begin);
        buffer_puts(&text, next->text);
    }
    buffer_append(&text, w->file->code + span.begin, span.end - span.begin);
    return text.bytes;
}

static bool is_in_name(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '$' || character == '%';
}

bool fw_find_name(const FortranWriter *w, XmpSpan *rest, const char *name) {
    const char *code = w->file->code;
    size_t length = strlen(name);
    char quote = 0;
    for (size_t at = rest->begin; at + length <= rest->end; at++) {
        if (code[at] == '\'' || code[at] == '"')
            quote = quote == code[at] ? 0 : quote ? quote : code[at];
        if (!quote && strncasecmp(code + at, name, length) == 0 && !(at && is_in_name(code[at - 1])) &&
            (code[at + length] == '%' || !is_in_name(code[at + length]))) {
            rest->begin = at + length;
            return true;
        }
    }
    return false;
}

const char *fw_join(FortranWriter *w, StringList items) {
    Buffer text = buffer_new(w->arena);
    LIST_FOR (item, items)
        buffer_printf(&text, "%s%s", item_index ? ", " : "", item);
    return text.bytes;
}

const char *fw_c_string(FortranWriter *w, const char *value) {
    return arena_format(w->arena, "%s//accc_xmp_nul", fortran_string(w->arena, value));
}

const char *fw_words(FortranWriter *w, StringList words) {
    return arena_format(w->arena, "[integer(8) :: %s]", fw_join(w, words));
}
