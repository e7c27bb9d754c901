#include "frontend/tune/space/text/edits.h"

#include <string.h>

enum { WIDEST_LINE = 100, FIXED_LINE = 72, DEEPEST_INDENT = 40 };

typedef struct DirectiveStyle {
    const char *sentinel, *line_end, *continuation;
} DirectiveStyle;

static const DirectiveStyle styles[] = {
    [FORM_C] = {"#pragma acc ", " \\", "    "},
    [FORM_FREE] = {"!$acc ", " &", "!$acc& "},
    [FORM_FIXED] = {"!$acc ", "", "!$acc& "},
};

Edits edits_new(Arena *arena, const Source *source) {
    return (Edits){arena, source, arena_alloc(arena, (size_t)(source->file.lines.count + 1) * sizeof(LineEdits))};
}

void edits_add_before(Edits *edits, int line, const char *text) {
    LIST_PUSH(edits->arena, edits->lines[line].before, text);
}

void edits_add_after(Edits *edits, int line, const char *text) {
    LIST_PUSH(edits->arena, edits->lines[line].after, text);
}

void edits_remove(Edits *edits, int first_line, int last_line) {
    for (int line = first_line; line <= last_line; line++)
        edits->lines[line].is_removed = true;
}

static int widest_line(const Source *source) {
    int usual = source->form == FORM_FIXED ? FIXED_LINE : WIDEST_LINE;
    return source->line_length > DEEPEST_INDENT && source->line_length < usual ? source->line_length : usual;
}

/* How much of the words goes on a line with that much room. Only fixed form can break a line anywhere. */
static int piece_length(SourceForm form, const char *words, int room) {
    if ((int)strlen(words) <= room)
        return (int)strlen(words);
    for (int at = room; at > 0; at--)
        if (words[at] == ' ')
            return at;
    return form == FORM_FIXED ? room : (int)strcspn(words, " ");
}

const char *edits_directive(const Edits *edits, int beside, const char *words) {
    SourceForm form = edits->source->form;
    const DirectiveStyle *style = &styles[form];
    Line line = listing_line(&edits->source->file, beside);
    int indent = form == FORM_FIXED || line_indent(line) > DEEPEST_INDENT ? 0 : line_indent(line);
    Buffer text = buffer_new(edits->arena);
    for (const char *start = style->sentinel; *words; start = style->continuation) {
        int room = widest_line(edits->source) - indent - (int)(strlen(start) + strlen(style->line_end));
        int length = piece_length(form, words, room);
        buffer_printf(&text, "%.*s%s%.*s", indent, line.begin, start, length, words);
        words += length + (words[length] == ' ');
        if (*words)
            buffer_printf(&text, "%s\n", style->line_end);
    }
    return text.bytes;
}

static void put_lines(Buffer *out, const char *text, const char *newline) {
    for (; *text; text++) {
        if (*text == '\n')
            buffer_puts(out, newline);
        else
            buffer_putc(out, *text);
    }
    buffer_puts(out, newline);
}

static void put_marker(const Listing *listing, int number, Buffer *out) {
    if (listing->quoted_path)
        buffer_printf(out, "# %d %s\n", number, listing->quoted_path);
}

static void put_edited(const LineEdits *edits, const Listing *listing, Line line, const char *newline, Buffer *out) {
    if (line.is_first && edits->before.count) {
        LIST_FOR (text, edits->before)
            put_lines(out, text, newline);
        put_marker(listing, line.number, out);
    }
    if (!edits->is_removed)
        buffer_append(out, line.begin, (size_t)(line.end - line.begin));
    if (line.is_last && edits->after.count && line.end[-1] != '\n')
        buffer_puts(out, newline);
    for (int i = line.is_last ? edits->after.count : 0; i-- > 0;)
        put_lines(out, edits->after.items[i], newline);
    if (line.is_last && (edits->after.count || edits->is_removed))
        put_marker(listing, line.number + 1, out);
}

void edits_apply(const Edits *edits, const Listing *listing, Buffer *out) {
    const char *newline = "\n";
    LIST_FOR (line, listing->lines) {
        if (line_index == 0)
            buffer_append(out, listing->bytes, (size_t)(line.begin - listing->bytes));
        if (line.end[-1] == '\n')
            newline = line.begin[line.length] == '\r' ? "\r\n" : "\n";
        int number = line.number <= edits->source->file.lines.count ? line.number : 0;
        put_edited(&edits->lines[number], listing, line, newline, out);
    }
}

const char *source_after_sentinel(const Source *source, int line) {
    Line text = listing_line(&source->file, line);
    if (source->form != FORM_FIXED)
        return line_after(text, source->form == FORM_C ? " # pragma acc" : " !$acc");
    const char *rest = line_after(text, "!$acc");
    rest = rest ? rest : line_after(text, "c$acc");
    return rest ? rest : line_after(text, "*$acc");
}
