#include "xcodeml/support/diagnostics.h"

#include "xcodeml/support/buffer.h"
#include "xcodeml/support/program.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_ERRORS = 100, MAX_SHOWN_COLUMNS = 200 };

static const Buffer *source_of(Diagnostics *diagnostics, const char *path) {
    Buffer *source = map_get_name(&diagnostics->sources, path);
    if (source)
        return source;
    source = ARENA_NEW(diagnostics->arena, Buffer);
    *source = buffer_new(diagnostics->arena);
    /* A #line can name anything, and reading a pipe or a device might never end. */
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        buffer_read_file(source, path);
    map_put_name(diagnostics->arena, &diagnostics->sources, arena_strdup(diagnostics->arena, path), source);
    return source;
}

static void show_source_line(Diagnostics *diagnostics, Location loc) {
    const Buffer *source = source_of(diagnostics, loc.file);
    const char *line = source->bytes, *end = source->bytes + source->length;
    for (int number = 1; number < loc.line; number++) {
        line = memchr(line, '\n', (size_t)(end - line));
        if (!line)
            return;
        line++;
    }
    int length = (int)strcspn(line, "\r\n"), caret = loc.column - 1;
    if (line == end || caret < 0 || caret > length)
        return;
    int skipped = caret > MAX_SHOWN_COLUMNS ? caret - MAX_SHOWN_COLUMNS / 2 : 0;
    int shown = length - skipped > MAX_SHOWN_COLUMNS ? MAX_SHOWN_COLUMNS : length - skipped;
    fprintf(stderr, "%5d | %.*s\n      | ", loc.line, shown, line + skipped);
    for (int i = skipped; i < caret; i++)
        fputc(line[i] == '\t' ? '\t' : ' ', stderr);
    fputs("^\n", stderr);
}

static bool is_new(Diagnostics *diagnostics, char *message) {
    if (map_get_name(&diagnostics->given, message))
        return false;
    map_put_name(diagnostics->arena, &diagnostics->given, message, message);
    return true;
}

static char *compose(Diagnostics *diagnostics, Location loc, const char *severity, const char *format,
                     va_list arguments) __attribute__((format(printf, 4, 0)));

static char *compose(Diagnostics *diagnostics, Location loc, const char *severity, const char *format,
                     va_list arguments) {
    Arena *arena = diagnostics->arena;
    const char *text = arena_vformat(arena, format, arguments);
    if (!loc.file)
        return arena_format(arena, "%s: %s: %s", program_name(), severity, text);
    return arena_format(arena, "%s:%d:%d: %s: %s", loc.file, loc.line, loc.column, severity, text);
}

static void show(Diagnostics *diagnostics, Location loc, const char *message) {
    fprintf(stderr, "%s\n", message);
    if (loc.file)
        show_source_line(diagnostics, loc);
}

static void report(Diagnostics *diagnostics, Location loc, char *message, bool is_error) {
    diagnostics->error_count += is_error;
    diagnostics->dropped_last = !is_new(diagnostics, message) || diagnostics->error_count > MAX_ERRORS;
    if (!diagnostics->dropped_last)
        show(diagnostics, loc, message);
    if (is_error && diagnostics->error_count == MAX_ERRORS + 1)
        fprintf(stderr, "%s: error: too many errors; the rest are not shown\n", program_name());
}

void diag_error(Diagnostics *diagnostics, Location loc, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, loc, compose(diagnostics, loc, "error", format, arguments), true);
    va_end(arguments);
}

void diag_warning(Diagnostics *diagnostics, Location loc, const char *format, ...) {
    diagnostics->dropped_last = true;
    if (diagnostics->hides_warnings)
        return;
    bool is_error = diagnostics->warnings_are_errors;
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, loc, compose(diagnostics, loc, is_error ? "error" : "warning", format, arguments), is_error);
    va_end(arguments);
}

void diag_note(Diagnostics *diagnostics, Location loc, const char *format, ...) {
    if (diagnostics->dropped_last)
        return;
    va_list arguments;
    va_start(arguments, format);
    show(diagnostics, loc, compose(diagnostics, loc, "note", format, arguments));
    va_end(arguments);
}

void diag_info(Diagnostics *diagnostics, Location loc, const char *format, ...) {
    if (!diagnostics->shows_info)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(diagnostics->arena, format, arguments);
    va_end(arguments);
    char *message = arena_format(diagnostics->arena, "%s:%d: %s", loc.file, loc.line, text);
    if (is_new(diagnostics, message))
        fprintf(stderr, "%s\n", message);
}
