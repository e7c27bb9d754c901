#include "frontend/fortran/syntax/source_text.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum { INCLUDE_DEPTH_LIMIT = 200 };

typedef struct TextReader {
    Arena *arena;
    const FortranSource *source;
    SourceText result;
    int depth;
} TextReader;

typedef struct Span {
    const char *at, *end;
} Span;

static void skip_blanks(Span *span) {
    while (span->at < span->end && is_source_blank(*span->at))
        span->at++;
}

/* Blanks may stand before each letter, as in fixed form. */
static bool accept_letters(Span *span, const char *letters) {
    Span rest = *span;
    for (; *letters; letters++, rest.at++) {
        skip_blanks(&rest);
        if (rest.at == rest.end || tolower((unsigned char)*rest.at) != *letters)
            return false;
    }
    *span = rest;
    return true;
}

/* The name in an include line, or NULL if the line is of another kind. */
static const char *included_name(const TextReader *reader, Span line) {
    const FortranOptions *options = &reader->source->options;
    if (options->line_length && line.end - line.at > options->line_length)
        line.end = line.at + options->line_length;
    if (options->has_openmp_lines && !accept_letters(&line, "!$") && options->is_fixed_form &&
        !accept_letters(&line, "c$"))
        accept_letters(&line, "*$");
    if (!accept_letters(&line, "include") || !(accept_letters(&line, "'") || accept_letters(&line, "\"")))
        return NULL;
    const char *name = line.at, *quote = memchr(name, name[-1], (size_t)(line.end - name));
    if (!quote)
        return NULL;
    line.at = quote + 1;
    skip_blanks(&line);
    return line.at == line.end || *line.at == '!' ? arena_copy(reader->arena, name, (size_t)(quote - name)) : NULL;
}

/* `# 12 "file" flags` says where the next line is from. gfortran ignores other lines that start so. */
static void read_marker(Arena *arena, Span line, Location *next) {
    line.at++;
    skip_blanks(&line);
    if (line.at == line.end || !isdigit((unsigned char)*line.at))
        return;
    int number = 0;
    for (; line.at < line.end && isdigit((unsigned char)*line.at); line.at++)
        number = number > INT_MAX / 20 ? number : number * 10 + (*line.at - '0');
    next->line = number;
    if (!accept_letters(&line, "\""))
        return;
    Buffer file = buffer_new(arena);
    for (; line.at < line.end && *line.at != '"'; line.at++) {
        line.at += *line.at == '\\' && line.at + 1 < line.end;
        buffer_putc(&file, *line.at);
    }
    if (strcmp(file.bytes, next->file) != 0)
        next->file = file.bytes;
}

void source_text_write_marker(Buffer *text, const char *file, int line, const char *flags) {
    buffer_printf(text, "# %d \"", line);
    for (; *file; file++) {
        if (*file == '"' || *file == '\\')
            buffer_putc(text, '\\');
        buffer_putc(text, *file == '\n' ? '?' : *file);
    }
    buffer_printf(text, "\"%s\n", flags);
}

static const char *try_path(Arena *arena, const char *path, Buffer *contents) {
    *contents = buffer_new(arena);
    return buffer_read_file(contents, path) ? path : NULL;
}

/* As gfortran does: beside the main file, even for a line in an included one, and then along the path. */
static const char *find_included(const TextReader *reader, const char *name, Buffer *contents) {
    Arena *arena = reader->arena;
    if (name[0] == '/')
        return try_path(arena, name, contents);
    const char *main = reader->source->path, *slash = strrchr(main, '/');
    const char *path =
        try_path(arena, arena_format(arena, "%.*s%s", slash ? (int)(slash + 1 - main) : 0, main, name), contents);
    LIST_FOR (folder, reader->source->options.include_dirs)
        if (!path)
            path = try_path(arena, arena_format(arena, "%s/%s", folder, name), contents);
    return path;
}

static void read_text(TextReader *reader, const char *path, Span text);

static void include_file(TextReader *reader, const char *name, Location loc) {
    SourceText *result = &reader->result;
    Buffer contents;
    const char *path = find_included(reader, name, &contents);
    if (!path || reader->depth == INCLUDE_DEPTH_LIMIT) {
        result->fault_loc = loc;
        result->fault = path ? arena_format(reader->arena, "include lines nest more than %d deep", INCLUDE_DEPTH_LIMIT)
                             : arena_format(reader->arena, "cannot open the included file '%s'", name);
        return;
    }
    source_text_write_marker(&result->text, path, 1, " 1");
    reader->depth++;
    read_text(reader, path, (Span){contents.bytes, contents.bytes + contents.length});
    reader->depth--;
    source_text_write_marker(&result->text, loc.file, loc.line + 1, " 2");
}

static void read_line(TextReader *reader, Span line, Location *next) {
    SourceText *result = &reader->result;
    Location loc = *next;
    next->line++;
    const char *name = included_name(reader, line);
    if (name) {
        for (const char *at = line.at; is_source_blank(*at); at++)
            loc.column++;
        include_file(reader, name, loc);
        return;
    }
    SourceLine added = {result->text.length, 0, (int)(line.end - line.at), loc.file, loc.line};
    buffer_append(&result->text, line.at, (size_t)added.length);
    buffer_putc(&result->text, '\n');
    added.end = result->text.length;
    added.length -= added.length && line.end[-1] == '\r';
    if (added.length && *line.at == '#')
        read_marker(reader->arena, line, next);
    else
        LIST_PUSH(reader->arena, result->lines, added);
}

static void read_text(TextReader *reader, const char *path, Span text) {
    static const char byte_order_mark[] = {'\xef', '\xbb', '\xbf'};
    size_t mark_size = sizeof byte_order_mark;
    if ((size_t)(text.end - text.at) >= mark_size && memcmp(text.at, byte_order_mark, mark_size) == 0)
        text.at += mark_size;
    Location next = {path, 1, 1};
    while (text.at < text.end && !reader->result.fault) {
        const char *newline = memchr(text.at, '\n', (size_t)(text.end - text.at));
        read_line(reader, (Span){text.at, newline ? newline : text.end}, &next);
        text.at = newline ? newline + 1 : text.end;
    }
}

SourceText source_text_read(Arena *arena, const FortranSource *source) {
    TextReader reader = {.arena = arena, .source = source, .result.text = buffer_new(arena)};
    source_text_write_marker(&reader.result.text, source->path, 1, "");
    read_text(&reader, source->path, (Span){source->text, source->text + source->length});
    return reader.result;
}
