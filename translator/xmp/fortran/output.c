/* Puts the text together. A line that did not change is copied; one that did is written anew, in the file's form. */
#include "translator/xmp/fortran/fortran_writer.h"

#include <string.h>

enum { LABEL_COLUMNS = 6, NARROW_LINE = 72 };

typedef struct Output {
    FortranWriter *w;
    Buffer *text;
    size_t copied; /* The unit's text before this is dealt with. */
} Output;

static void write_marker(const Output *out, Location loc) {
    buffer_printf(out->text, "# %d \"", loc.line);
    for (const char *byte = loc.file; *byte; byte++)
        buffer_printf(out->text, "%s%c", strchr("\\\"", *byte) ? "\\" : "", *byte == '\n' ? '?' : *byte);
    buffer_puts(out->text, "\"\n");
}

/* Fixed form pads a line with blanks, so one that ends inside a string must be full. Free form needs room for an &. */
static size_t room_in_line(const FXmpFile *file) {
    size_t columns = file->line_length ? (size_t)file->line_length : NARROW_LINE;
    return columns - LABEL_COLUMNS - !file->is_fixed_form;
}

/* `quote` is that of the string that the text starts in, and becomes that of the one that the line ends in. */
static size_t line_length(const char *text, size_t room, char *quote) {
    size_t after_comma = 0;
    for (size_t i = 0; i < room; i++) {
        if (!text[i])
            return i;
        if (text[i] == '\'' || text[i] == '"')
            *quote = *quote == text[i] ? 0 : *quote ? *quote : text[i];
        if (!*quote && (text[i] == ',' || text[i] == ' '))
            after_comma = i + 1;
    }
    if (!text[room] || after_comma < room / 2)
        return room;
    *quote = 0;
    return after_comma;
}

static void write_folded(const Output *out, Location loc, int label, NewStatement statement) {
    const FXmpFile *file = out->w->file;
    const char *rest = fw_with_intrinsics(out->w, statement.text), *sentinel = statement.sentinel;
    const char *start = sentinel ? sentinel : label ? arena_format(out->w->arena, "%d", label) : "";
    write_marker(out, loc);
    buffer_printf(out->text, "%-*s", LABEL_COLUMNS, start);
    for (char quote = 0; *rest;) {
        size_t length = line_length(rest, room_in_line(file), &quote);
        buffer_append(out->text, rest, length);
        rest += length;
        buffer_puts(out->text, *rest && !file->is_fixed_form ? "&\n" : "\n");
        if (*rest) {
            write_marker(out, loc);
            buffer_printf(out->text, "%-*s&", LABEL_COLUMNS - 1, sentinel ? sentinel : "");
        }
    }
}

static void write_statement(const Output *out, const FXmpLine *line, int label, const char *text) {
    write_folded(out, line->loc, label, (NewStatement){text, NULL});
}

static void write_all(const Output *out, const FXmpLine *line, Statements statements) {
    LIST_FOR (statement, statements)
        write_folded(out, line->loc, 0, statement);
}

static bool is_wrapped(const LineChanges *changes) {
    return changes->prelude.count || changes->postlude.count || changes->is_removed;
}

/* A jump to the label must reach the prelude, but a loop that ends on it must take in the postlude. */
static void write_wrapped(const Output *out, const FXmpLine *line, const LineChanges *changes) {
    FortranWriter *w = out->w;
    if (line->ends_loop && line->is_jump_target)
        diag_error(w->base.diagnostics, line->loc,
                   "XcalableMP adds code to this statement, so it cannot both end a loop and be jumped to; end the "
                   "loop with 'continue'");
    if (line->label && !line->ends_loop)
        write_statement(out, line, line->label, "continue");
    if (line->condition.spelling)
        write_statement(out, line, 0, arena_format(w->arena, "if (%s) then", fw_render(w, line->condition.span)));
    write_all(out, line, changes->prelude);
    if (!changes->is_removed)
        write_statement(out, line, 0, fw_render(w, line->action));
    write_all(out, line, changes->postlude);
    if (line->condition.spelling)
        write_statement(out, line, 0, "end if");
    if (line->label && line->ends_loop)
        write_statement(out, line, line->label, "continue");
}

static void copy_up_to(Output *out, size_t offset) {
    buffer_append(out->text, out->w->base.xmp->outline->unit->text + out->copied, offset - out->copied);
    out->copied = offset;
}

static void write_line(Output *out, const FXmpLine *line, bool is_alone) {
    const LineChanges *changes = changes_of(out->w, line);
    write_all(out, line, changes->before);
    if (is_wrapped(changes)) {
        write_wrapped(out, line, changes);
    } else if (is_alone && !changes->replacements.count) {
        write_marker(out, line->loc);
        copy_up_to(out, line->text.end);
    } else {
        XmpSpan span = line->code;
        span.begin += line->label ? strspn(out->w->file->code + span.begin, "0123456789 ") : 0;
        write_folded(out, line->loc, line->label, (NewStatement){fw_render(out->w, span), line->sentinel});
    }
    out->copied = line->text.end;
    write_all(out, line, changes->after);
}

static bool has_changed(const LineChanges *changes) {
    return changes->before.count || changes->after.count || changes->replacements.count || is_wrapped(changes);
}

/* Statements that semicolons join are copied together, or all written anew. */
void fw_write_text(FortranWriter *w, Buffer *text) {
    const Unit *unit = w->base.xmp->outline->unit;
    FXmpLine *const *lines = w->file->lines.items;
    Output out = {w, text, 0};
    for (int first = 0, last = 0; first < w->file->lines.count; first = ++last) {
        bool is_changed = has_changed(&w->changes[first]);
        while (unit->text[lines[last]->text.end - 1] != '\n')
            is_changed |= has_changed(&w->changes[++last]);
        if (!is_changed)
            continue;
        copy_up_to(&out, lines[first]->text.begin);
        for (int i = first; i <= last; i++)
            write_line(&out, lines[i], first == last);
        write_marker(&out, lines[last]->next);
    }
    if (text->length)
        copy_up_to(&out, unit->text_length);
}
