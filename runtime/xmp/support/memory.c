#include "runtime/xmp/support/memory.h"

#include "runtime/xmp/support/messages.h"

#include <stdlib.h>

static void *checked(void *memory, size_t count, size_t size) {
    if (!memory)
        stop("out of memory for %zu elements of %zu bytes", count, size);
    return memory;
}

void *new_zeroed(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1), count, size);
}

void *resized(void *memory, size_t count, size_t size) {
    return checked(reallocarray(memory, count ? count : 1, size ? size : 1), count, size);
}

void *accc_xmp_buffer(Word bytes) {
    return resized(NULL, bytes, 1);
}

void *with_room(void *items, size_t count, size_t size) {
    enum { FIRST_CAPACITY = 4 };
    if (!items)
        return resized(NULL, FIRST_CAPACITY, size);
    bool is_full = count >= FIRST_CAPACITY && (count & (count - 1)) == 0;
    return is_full ? resized(items, 2 * count, size) : items;
}
