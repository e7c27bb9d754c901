/* Allocation that stops all nodes when memory runs out. */
#ifndef ACCC_RUNTIME_XMP_SUPPORT_MEMORY_H
#define ACCC_RUNTIME_XMP_SUPPORT_MEMORY_H

#include <stddef.h>

/* These never return NULL. */
void *new_zeroed(size_t count, size_t size);
void *resized(void *memory, size_t count, size_t size);
/* Returns the list of `count` items with room for one more. It must have grown by this function alone. */
void *with_room(void *items, size_t count, size_t size);

#endif
