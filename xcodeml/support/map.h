/* Hash tables keyed by text or by address. They cannot be walked, so no output depends on their order. */
#ifndef ACCC_XCODEML_SUPPORT_MAP_H
#define ACCC_XCODEML_SUPPORT_MAP_H

#include "xcodeml/support/arena.h"

#include <stdint.h>

/* A zeroed Map is an empty one. One map uses one kind of key. A missing key reads as NULL. */
typedef struct Map {
    struct MapEntry *entries;
    size_t count, capacity;
} Map;

void *map_get(const Map *map, const void *address);
void map_put(Arena *arena, Map *map, const void *address, void *value);

/* The map keeps `text` itself, not a copy. */
void *map_get_text(const Map *map, const char *text, size_t length);
void map_put_text(Arena *arena, Map *map, const char *text, size_t length, void *value);
void *map_get_name(const Map *map, const char *name);
void map_put_name(Arena *arena, Map *map, const char *name, void *value);

/* FNV-1a. Start from HASH_SEED, or from an earlier result to hash several pieces. */
#define HASH_SEED UINT64_C(0xcbf29ce484222325)
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length);

#endif
