#include "xcodeml/support/buffer.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

Buffer buffer_new(Arena *arena) {
    enum { FIRST_CAPACITY = 64 };
    return (Buffer){.arena = arena, .bytes = arena_alloc(arena, FIRST_CAPACITY), .capacity = FIRST_CAPACITY};
}

static void reserve(Buffer *buffer, size_t extra) {
    if (buffer->length + extra < buffer->capacity)
        return;
    buffer->capacity = 2 * buffer->capacity + extra;
    buffer->bytes = memcpy(arena_alloc(buffer->arena, buffer->capacity), buffer->bytes, buffer->length);
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    if (!length)
        return;
    reserve(buffer, length);
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_puts(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_putc(Buffer *buffer, char byte) {
    buffer_append(buffer, &byte, 1);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    reserve(buffer, length);
    va_start(arguments, format);
    vsnprintf(buffer->bytes + buffer->length, length + 1, format, arguments);
    va_end(arguments);
    buffer->length += length;
}

void buffer_put_literal(Buffer *buffer, const char *bytes, size_t length) {
    buffer_putc(buffer, '"');
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        bool could_be_trigraph = byte == '?' && i > 0 && bytes[i - 1] == '?';
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && !could_be_trigraph) {
            buffer_putc(buffer, (char)byte);
        } else {
            char octal[] = {'\\', (char)('0' + byte / 64), (char)('0' + byte / 8 % 8), (char)('0' + byte % 8)};
            buffer_append(buffer, octal, sizeof octal);
        }
    }
    buffer_putc(buffer, '"');
}

bool buffer_read_file(Buffer *buffer, const char *path) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    char block[1 << 16];
    for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;)
        buffer_append(buffer, block, length);
    bool is_whole = !ferror(file);
    int reason = errno;
    fclose(file);
    errno = reason;
    return is_whole;
}
