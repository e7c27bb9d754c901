#include "xcodeml/support/arena.h"

#include "xcodeml/support/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef __has_feature
#define __has_feature(name) 0
#endif

/* ASan sees an overrun only at the end of a chunk, so there each allocation is one. */
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum { CHUNK_SIZE = 0 };
#else
enum { CHUNK_SIZE = 1 << 18 };
#endif

typedef struct ArenaChunk {
    struct ArenaChunk *previous;
    max_align_t memory[];
} ArenaChunk;

static char *add_chunk(Arena *arena, size_t size) {
    ArenaChunk *chunk = calloc(1, sizeof(ArenaChunk) + size);
    if (!chunk)
        program_out_of_memory();
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    return (char *)chunk->memory;
}

void *arena_alloc(Arena *arena, size_t size) {
    const size_t alignment = _Alignof(max_align_t);
    if (!CHUNK_SIZE || size > CHUNK_SIZE / 4)
        return add_chunk(arena, size);
    size = size ? (size + alignment - 1) / alignment * alignment : alignment;
    if (size > arena->left) {
        arena->next = add_chunk(arena, CHUNK_SIZE);
        arena->left = CHUNK_SIZE;
    }
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *previous = arena->chunks->previous;
        free(arena->chunks);
        arena->chunks = previous;
    }
    *arena = (Arena){0};
}

char *arena_copy(Arena *arena, const char *bytes, size_t length) {
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, bytes, length) : copy;
}

char *arena_strdup(Arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text));
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = arena_alloc(arena, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_grow_list(Arena *arena, void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    *capacity = count ? 2 * count : 4;
    void *larger = arena_alloc(arena, (size_t)*capacity * item_size);
    return count ? memcpy(larger, items, (size_t)count * item_size) : larger;
}
