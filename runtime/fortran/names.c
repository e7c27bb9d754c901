#include "runtime/fortran/names.h"

#include "runtime/core/support/failure.h"

#include <stdatomic.h>
#include <string.h>

enum { BUCKET_COUNT = 1024, HASHED_BYTES = 8 };

typedef struct Name {
    struct Name *next;
    size_t length;
    char text[];
} Name;

/* The lists only grow, so they need no lock. Two threads may add the same text, which does no harm. */
static _Atomic(Name *) buckets[BUCKET_COUNT];

const char *lasting_name(const char *text, size_t length) {
    size_t hash = length;
    for (size_t i = length > HASHED_BYTES ? length - HASHED_BYTES : 0; i < length; i++)
        hash = 31 * hash + (unsigned char)text[i];
    _Atomic(Name *) *bucket = &buckets[hash % BUCKET_COUNT];
    for (const Name *name = *bucket; name; name = name->next)
        if (name->length == length && memcmp(name->text, text, length) == 0)
            return name->text;
    Name *name = allocate_zeroed(1, sizeof *name + length + 1);
    name->length = length;
    memcpy(name->text, text, length);
    while (!atomic_compare_exchange_weak(bucket, &name->next, name)) {
    }
    return name->text;
}
