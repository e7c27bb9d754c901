#include "translator/host/splice.h"

#include "translator/acc/c_words.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Padding every edit of a very long line to its column would take quadratic space. */
enum { WIDEST_PADDING = 256 };

typedef struct LineMarker {
    long line;
    Word file; /* With its quotes. Empty if the marker names none. */
    bool is_system, changes_depth;
} LineMarker;

typedef struct Writer {
    const Unit *unit;
    Buffer *out;
    size_t offset, line_start; /* The text before `offset` is dealt with. */
    LineMarker place;
    Map macros; /* The names that have been defined so far. */
} Writer;

void splice_edit(Splice *splice, EditKind kind, size_t begin, size_t end, const char *text) {
    LIST_PUSH(splice->unit->arena, splice->edits, ((Edit){kind, begin, end, text, splice->edits.count}));
}

static bool is_number(Word word) {
    return isdigit((unsigned char)word.text[0]);
}

/* Takes the word after the # of a preprocessor line. */
static bool read_directive_name(const char **cursor, const char *end, Word *name) {
    return next_word(cursor, end, name) && word_is(*name, "#") && next_word(cursor, end, name);
}

static bool read_marker(const char *cursor, const char *end, LineMarker *marker) {
    Word word;
    if (!read_directive_name(&cursor, end, &word))
        return false;
    bool is_users = word_is(word, "line");
    if ((is_users && !next_word(&cursor, end, &word)) || !is_number(word))
        return false;
    *marker = (LineMarker){.line = strtol(word.text, NULL, 10)};
    if (!next_word(&cursor, end, &marker->file))
        return is_users;
    while (next_word(&cursor, end, &word)) {
        if (!is_number(word))
            return false;
        marker->is_system |= word_is(word, "3");
        marker->changes_depth |= word_is(word, "1") || word_is(word, "2");
    }
    return marker->file.text[0] == '"';
}

size_t splice_start(const Splice *splice) {
    const char *text = splice->unit->text, *line = text, *end;
    LineMarker marker;
    while ((end = memchr(line, '\n', splice->unit->text_length - (size_t)(line - text))) &&
           read_marker(line, end, &marker) && !marker.changes_depth)
        line = end + 1;
    return (size_t)(line - text);
}

static void finish_line(Writer *writer, const char *line, const char *end) {
    LineMarker marker;
    Word word;
    writer->place.line++;
    if (read_marker(line, end, &marker)) {
        marker.file = marker.file.length ? marker.file : writer->place.file;
        writer->place = marker;
    } else if (read_directive_name(&line, end, &word) && word_is(word, "define") && next_word(&line, end, &word)) {
        map_put_text(writer->unit->arena, &writer->macros, word.text, word.length, writer);
    }
}

/* Returns the number of lines that end on the way. */
static int advance(Writer *writer, size_t offset) {
    const char *text = writer->unit->text, *newline;
    int lines = 0;
    assert(offset >= writer->offset);
    while ((newline = memchr(text + writer->offset, '\n', offset - writer->offset))) {
        finish_line(writer, text + writer->line_start, newline);
        writer->offset = writer->line_start = (size_t)(newline + 1 - text);
        lines++;
    }
    writer->offset = offset;
    return lines;
}

static void copy_up_to(Writer *writer, size_t offset) {
    size_t from = writer->offset;
    advance(writer, offset);
    buffer_append(writer->out, writer->unit->text + from, offset - from);
}

static void write_marker(const Writer *writer, bool is_system) {
    buffer_printf(writer->out, "# %ld %.*s%s\n", writer->place.line, (int)writer->place.file.length,
                  writer->place.file.text, is_system ? " 3" : "");
}

/* Clause expressions arrive expanded, and must not be expanded again. Names that start with __ are not the user's. */
static StringList macros_in(const Writer *writer, const char *code) {
    Arena *arena = writer->unit->arena;
    StringList names = {0};
    Map listed = {0};
    Word word;
    for (const char *end = code + strlen(code); next_word(&code, end, &word);) {
        if (strncmp(word.text, "__", 2) == 0 || !map_get_text(&writer->macros, word.text, word.length) ||
            map_get_text(&listed, word.text, word.length))
            continue;
        map_put_text(arena, &listed, word.text, word.length, &listed);
        LIST_PUSH(arena, names, arena_copy(arena, word.text, word.length));
    }
    return names;
}

static void write_lines(const Writer *writer, const Edit *edit) {
    if (edit->kind == EDIT_HEADER) {
        buffer_printf(writer->out, "\n# 1 \"<accc>\" 3\n%s", edit->text);
        return;
    }
    StringList hidden = edit->kind == EDIT_CODE ? macros_in(writer, edit->text) : (StringList){0};
    buffer_putc(writer->out, '\n');
    LIST_FOR (name, hidden) {
        write_marker(writer, true);
        buffer_printf(writer->out, "#pragma push_macro(\"%s\")\n#undef %s\n", name, name);
    }
    for (const char *line = edit->text; *line;) {
        size_t length = strcspn(line, "\n");
        write_marker(writer, true);
        buffer_append(writer->out, line, length);
        buffer_putc(writer->out, '\n');
        line += length + (line[length] == '\n');
    }
    LIST_FOR (name, hidden)
        buffer_printf(writer->out, "#pragma pop_macro(\"%s\")\n", name);
}

static void resume(const Writer *writer) {
    size_t column = writer->offset - writer->line_start;
    write_marker(writer, writer->place.is_system);
    if (column <= WIDEST_PADDING && writer->offset < writer->unit->text_length &&
        writer->unit->text[writer->offset] != '\n')
        buffer_printf(writer->out, "%*s", (int)column, "");
}

static void apply(Writer *writer, const Edit *edit) {
    copy_up_to(writer, edit->begin);
    if (edit->kind == EDIT_WORDS) {
        buffer_puts(writer->out, edit->text);
        for (int lines = advance(writer, edit->end); lines > 0; lines--)
            buffer_putc(writer->out, '\n');
    } else {
        write_lines(writer, edit);
        advance(writer, edit->end);
        resume(writer);
    }
}

static int compare_edits(const void *first, const void *second) {
    const Edit *a = first, *b = second;
    if (a->begin != b->begin)
        return a->begin < b->begin ? -1 : 1;
    if (a->end != b->end)
        return a->end < b->end ? -1 : 1;
    return a->order - b->order;
}

void splice_write(Splice *splice, Buffer *out) {
    const Unit *unit = splice->unit;
    Buffer path = buffer_new(unit->arena);
    buffer_put_literal(&path, unit->path, strlen(unit->path));
    Writer writer = {unit, out, .place = {.line = 1, .file = {path.bytes, path.length}}};
    if (splice->edits.count)
        qsort(splice->edits.items, (size_t)splice->edits.count, sizeof(Edit), compare_edits);
    LIST_FOR (edit, splice->edits) {
        /* Only XcodeML from elsewhere can have such ranges. */
        if (edit.begin < writer.offset) {
            diag_error(unit->diagnostics, (Location){0}, "%s: the ranges of a statement and a directive overlap",
                       unit->path);
            return;
        }
        apply(&writer, &edit);
    }
    copy_up_to(&writer, unit->text_length);
}
