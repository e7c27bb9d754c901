#include "backends/common/printer.h"

#include <string.h>

/* Deeper code is not indented further, so that the text stays linear in size. */
enum { MAX_INDENT = 32 };
enum { BYTES_PER_LINE = 1024 };

Printer printer_new(Arena *arena, const Dialect *dialect, const char *prefix, bool has_line_markers) {
    return (Printer){.arena = arena,
                     .dialect = dialect,
                     .prefix = prefix,
                     .has_line_markers = has_line_markers,
                     .types = buffer_new(arena),
                     .code = buffer_new(arena)};
}

void print(Printer *printer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_puts(&printer->code, arena_vformat(printer->arena, format, arguments));
    va_end(arguments);
}

void print_line(Printer *printer, const char *format, ...) {
    buffer_printf(&printer->code, "%*s", 4 * (printer->depth < MAX_INDENT ? printer->depth : MAX_INDENT), "");
    va_list arguments;
    va_start(arguments, format);
    buffer_puts(&printer->code, arena_vformat(printer->arena, format, arguments));
    va_end(arguments);
}

void print_string(Printer *printer, const char *text) {
    if (text)
        buffer_put_literal(&printer->code, text, strlen(text));
    else
        print(printer, "0");
}

void print_bytes(Printer *printer, const char *name, const char *bytes, size_t size) {
    print(printer, "static const char %s%s[] __attribute__((aligned(16))) = \"\"", printer->prefix, name);
    for (size_t at = 0; at < size; at += BYTES_PER_LINE) {
        print(printer, "\n");
        buffer_put_literal(&printer->code, bytes + at, size - at < BYTES_PER_LINE ? size - at : BYTES_PER_LINE);
    }
    print(printer, ";\n");
}
