#include "backends/common/printer.h"

/* Deeper code is not indented further, so that the text stays linear in size. */
enum { MAX_INDENT = 32 };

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
