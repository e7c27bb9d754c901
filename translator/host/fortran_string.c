#include "translator/host/fortran_string.h"

#include "xcodeml/support/buffer.h"

/* Well short of a line, so that no piece need be continued. */
enum { STRING_PIECE_BYTES = 24 };

const char *fortran_string(Arena *arena, const char *text) {
    Buffer literal = buffer_new(arena);
    buffer_putc(&literal, '\'');
    for (size_t i = 0; text[i]; i++) {
        if (i > 0 && i % STRING_PIECE_BYTES == 0)
            buffer_puts(&literal, "'//'");
        /* Only strings for messages have these, and -fbackslash would make an escape of it. */
        buffer_putc(&literal, text[i] == '\\' || text[i] == '\n' ? '/' : text[i]);
        if (text[i] == '\'')
            buffer_putc(&literal, '\'');
    }
    buffer_putc(&literal, '\'');
    return literal.bytes;
}
