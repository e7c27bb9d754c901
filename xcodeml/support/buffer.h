/* Text or bytes that grow at the end. */
#ifndef ACCC_XCODEML_SUPPORT_BUFFER_H
#define ACCC_XCODEML_SUPPORT_BUFFER_H

#include "xcodeml/support/arena.h"

#include <stdbool.h>

/* `bytes` always ends in a NUL that `length` does not count. */
typedef struct Buffer {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Buffer;

Buffer buffer_new(Arena *arena);
void buffer_append(Buffer *buffer, const void *bytes, size_t length);
void buffer_puts(Buffer *buffer, const char *text);
void buffer_putc(Buffer *buffer, char byte);
void buffer_printf(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Appends the bytes as one C string literal, quotes included. */
void buffer_put_literal(Buffer *buffer, const char *bytes, size_t length);

/* Appends the whole file. On failure errno says why. */
bool buffer_read_file(Buffer *buffer, const char *path);

#endif
