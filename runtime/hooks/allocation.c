/* What the runtime knows of an address ends with the block that it is in. */
#include "runtime/hooks/hooks.h"

#include <malloc.h>

WRAP(free, void, void *block) {
    if (block)
        FREES(block, malloc_usable_size(block));
    __real_free(block);
}

WRAP(realloc, void *, void *block, size_t size) {
    size_t old_size = block ? malloc_usable_size(block) : 0;
    COPIES(block, size < old_size ? size : old_size);
    FREES(block, old_size);
    return __real_realloc(block, size);
}

WRAP(munmap, int, void *address, size_t size) {
    FREES(address, size);
    return __real_munmap(address, size);
}

/* A library may have freed the block unseen. */
WRAP(malloc, void *, size_t size) {
    void *block = __real_malloc(size);
    if (block)
        FREES(block, size);
    return block;
}

WRAP(calloc, void *, size_t count, size_t size) {
    void *block = __real_calloc(count, size);
    if (block) {
        FREES(block, count * size);
        WRITES(block, count * size);
    }
    return block;
}
