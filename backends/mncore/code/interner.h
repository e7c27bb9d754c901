/* A table of records in which equal ones share a number. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_INTERNER_H
#define ACCC_BACKENDS_MNCORE_CODE_INTERNER_H

#include "xcodeml/support/arena.h"

#include <stdint.h>

/* Records are compared as bytes, so they must have no padding. Set the first two fields and zero the rest. */
typedef struct PeInterner {
    Arena *arena;
    size_t record_size; /* A multiple of 4. */
    void *records;      /* They move as the table grows. */
    int count, capacity;
    int *buckets; /* A record's number plus one, or 0. */
    int bucket_count;
} PeInterner;

/* Numbers count from 0, in the order of first appearance. */
int pe_intern(PeInterner *interner, const void *record);

#endif
