/* Statements in either source form, and where they go in the text. */
#include "translator/host/fortran/rewriter.h"

#include <string.h>

/* One column is left for the & of free form. */
enum { LABEL_COLUMNS = 6, LINE_BYTES = FIXED_FORM_COLUMNS - LABEL_COLUMNS - 1 };

/* A line must not end inside a string, which fixed form would pad with blanks up to the user's line length. */
static size_t line_length(const char *text) {
    size_t length = 0;
    char quote = 0;
    for (size_t i = 0; i < LINE_BYTES; i++) {
        if (!text[i])
            return i;
        if (text[i] == '\'' || text[i] == '"')
            quote = quote == text[i] ? 0 : quote ? quote : text[i];
        if (!quote && text[i] != text[i + 1])
            length = i + 1;
    }
    return length ? length : LINE_BYTES;
}

void write_labelled_statement(FortranRewriter *rewriter, int label, const char *statement) {
    buffer_printf(&rewriter->code, "%-*s", LABEL_COLUMNS, label ? arena_format(rewriter->arena, "%d", label) : "");
    while (*statement) {
        size_t length = line_length(statement);
        buffer_append(&rewriter->code, statement, length);
        statement += length;
        if (*statement)
            buffer_puts(&rewriter->code, rewriter->is_fixed_form ? "\n     &" : "&\n     &");
    }
    buffer_putc(&rewriter->code, '\n');
}

void write_statement(FortranRewriter *rewriter, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_labelled_statement(rewriter, 0, arena_vformat(rewriter->arena, format, arguments));
    va_end(arguments);
}

/* The tests form a chain, since .and. may evaluate both sides. */
void open_guard(FortranRewriter *rewriter, const char *guard, const char *otherwise) {
    for (const char *test = guard; test && *test;) {
        int length = (int)strcspn(test, ";");
        write_statement(rewriter, "%sif (.not. (%.*s)) then", test == guard ? "" : "else ", length, test);
        write_statement(rewriter, "%s", otherwise);
        test += length + (test[length] == ';');
    }
    if (guard)
        write_statement(rewriter, "else");
}

void close_guard(FortranRewriter *rewriter, const char *guard) {
    if (guard)
        write_statement(rewriter, "end if");
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

void insert_statements(FortranRewriter *rewriter, size_t offset) {
    const char *text = rewriter->unit->text;
    size_t before = offset, after = offset;
    while (before > 0 && is_blank(text[before - 1]))
        before--;
    while (after < rewriter->unit->text_length && is_blank(text[after]))
        after++;
    /* A tab at the start of a fixed-form line must stay with its statement. */
    size_t begin = before == 0 || text[before - 1] == '\n' ? before : offset;
    size_t end = after < rewriter->unit->text_length && text[after] == ';' ? after + 1 : begin;
    /* Several insertions may meet at a semicolon, and edits must not overlap. */
    if (end != begin && !map_get(&rewriter->dropped_semicolons, text + after)) {
        map_put(rewriter->arena, &rewriter->dropped_semicolons, text + after, rewriter);
        splice_edit(&rewriter->splice, EDIT_WORDS, after, end, " ");
    }
    if (rewriter->code.length)
        splice_edit(&rewriter->splice, EDIT_LINES, begin, begin, rewriter->code.bytes);
    rewriter->code = buffer_new(rewriter->arena);
}

void open_construct(FortranRewriter *rewriter) {
    insert_statements(rewriter, rewriter->plan->construct->node->begin);
}

void close_statement(FortranRewriter *rewriter, const Node *statement) {
    size_t closing_end = statement->directive ? statement->directive->closing_end : 0;
    LIST_PUSH(rewriter->arena, rewriter->closers,
              ((Closer){closing_end > statement->end ? closing_end : statement->end, rewriter->code.bytes}));
    rewriter->code = buffer_new(rewriter->arena);
}

void close_construct(FortranRewriter *rewriter) {
    close_statement(rewriter, rewriter->plan->construct->node);
}

void insert_closers(FortranRewriter *rewriter, size_t last_offset) {
    while (rewriter->closers.count) {
        Closer innermost = rewriter->closers.items[rewriter->closers.count - 1];
        if (innermost.offset > last_offset)
            return;
        rewriter->closers.count--;
        buffer_puts(&rewriter->code, innermost.code);
        insert_statements(rewriter, innermost.offset);
    }
}

static size_t code_length(const FortranRewriter *rewriter, const char *line, size_t length) {
    if (line[0] == '#' || (rewriter->is_fixed_form && strchr("cC*", line[0])))
        return 0;
    char quote = 0;
    size_t code = 0;
    for (size_t i = 0; i < length && (quote || line[i] != '!'); i++) {
        if (line[i] == '\'' || line[i] == '"')
            quote = quote == line[i] ? 0 : quote ? quote : line[i];
        if (!strchr(" \t\r", line[i]))
            code = i + 1;
    }
    return code;
}

bool next_fortran_line(const FortranRewriter *rewriter, size_t *offset, size_t end, FortranLine *line) {
    const char *text = rewriter->unit->text;
    while (*offset < end) {
        const char *newline = memchr(text + *offset, '\n', end - *offset);
        size_t length = newline ? (size_t)(newline - text) - *offset : end - *offset;
        *line = (FortranLine){*offset, *offset + code_length(rewriter, text + *offset, length)};
        *offset += length + 1;
        if (line->end > line->begin)
            return true;
    }
    return false;
}

const char *unit_procedure(const Unit *unit, const char *purpose) {
    return arena_format(unit->arena, "accc_%s_%s", purpose, unit->id);
}
