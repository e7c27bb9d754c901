#include "xcodeml/support/map.h"

#include <stdbool.h>
#include <string.h>

/* The length of a key that is an address. */
#define BY_ADDRESS SIZE_MAX

typedef struct MapEntry {
    const void *key;
    size_t length;
    uint64_t hash;
    void *value;
} MapEntry;

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static MapEntry address_key(const void *address) {
    return (MapEntry){address, BY_ADDRESS, (uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15) >> 24, NULL};
}

static MapEntry text_key(const char *text, size_t length) {
    return (MapEntry){text, length, hash_bytes(HASH_SEED, text, length), NULL};
}

static bool same_key(const MapEntry *a, const MapEntry *b) {
    if (a->hash != b->hash || a->length != b->length)
        return false;
    return a->length == BY_ADDRESS ? a->key == b->key : memcmp(a->key, b->key, a->length) == 0;
}

static MapEntry *find_slot(const Map *map, const MapEntry *key) {
    size_t mask = map->capacity - 1;
    size_t at = key->hash & mask;
    while (map->entries[at].key && !same_key(&map->entries[at], key))
        at = (at + 1) & mask;
    return &map->entries[at];
}

static void grow(Arena *arena, Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 8;
    map->entries = arena_alloc(arena, map->capacity * sizeof(MapEntry));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *find_slot(map, &old.entries[i]) = old.entries[i];
}

static void *get(const Map *map, MapEntry key) {
    return map->count ? find_slot(map, &key)->value : NULL;
}

static void put(Arena *arena, Map *map, MapEntry entry, void *value) {
    if (2 * (map->count + 1) > map->capacity)
        grow(arena, map);
    MapEntry *slot = find_slot(map, &entry);
    map->count += !slot->key;
    *slot = entry;
    slot->value = value;
}

void *map_get(const Map *map, const void *address) {
    return get(map, address_key(address));
}

void map_put(Arena *arena, Map *map, const void *address, void *value) {
    put(arena, map, address_key(address), value);
}

void *map_get_text(const Map *map, const char *text, size_t length) {
    return get(map, text_key(text, length));
}

void map_put_text(Arena *arena, Map *map, const char *text, size_t length, void *value) {
    put(arena, map, text_key(text, length), value);
}

void *map_get_name(const Map *map, const char *name) {
    return map_get_text(map, name, strlen(name));
}

void map_put_name(Arena *arena, Map *map, const char *name, void *value) {
    map_put_text(arena, map, name, strlen(name), value);
}
