#include "backends/mncore/code/interner.h"

#include <string.h>

enum { FIRST_BUCKET_COUNT = 64 };

static uint64_t hash_words(const void *bytes, size_t size) {
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = (hash + word + 1) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    return hash;
}

static char *record_at(const PeInterner *interner, int number) {
    return (char *)interner->records + (size_t)number * interner->record_size;
}

static int *bucket_of(const PeInterner *interner, const void *record) {
    for (uint64_t probe = hash_words(record, interner->record_size);; probe++) {
        int *bucket = &interner->buckets[probe & (uint64_t)(interner->bucket_count - 1)];
        if (!*bucket || memcmp(record_at(interner, *bucket - 1), record, interner->record_size) == 0)
            return bucket;
    }
}

static void add_buckets(PeInterner *interner) {
    interner->bucket_count = interner->bucket_count ? 4 * interner->bucket_count : FIRST_BUCKET_COUNT;
    interner->buckets = arena_alloc(interner->arena, (size_t)interner->bucket_count * sizeof(int));
    for (int number = 0; number < interner->count; number++)
        *bucket_of(interner, record_at(interner, number)) = number + 1;
}

int pe_intern(PeInterner *interner, const void *record) {
    if (2 * interner->count >= interner->bucket_count)
        add_buckets(interner);
    int *bucket = bucket_of(interner, record);
    if (!*bucket) {
        interner->records = arena_grow_list(interner->arena, interner->records, interner->count, &interner->capacity,
                                            interner->record_size);
        memcpy(record_at(interner, interner->count), record, interner->record_size);
        *bucket = ++interner->count;
    }
    return *bucket - 1;
}
