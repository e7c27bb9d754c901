/* Memory from a driver, kept for reuse because drivers take tens of microseconds to allocate.
 *
 * Small blocks are cut from slabs, and return to a list for their size. A large block is an allocation of its own, and
 * the most recently released ones are kept. All bookkeeping is in host memory. */
#ifndef ACCC_RUNTIME_CORE_POOL_H
#define ACCC_RUNTIME_CORE_POOL_H

#include "runtime/core/support/interval_map.h"

#include <stdbool.h>

enum { POOL_SIZE_CLASSES = 44, POOL_KEPT_LARGE_BLOCKS = 64 };
/* Of any device's caches. If the driver's allocations start on such a line, so does every block of at least that size.
 */
enum { POOL_WIDEST_LINE = 1024 };

typedef struct Block {
    Interval in_use;
    char *address;
    size_t size;
    struct Pool *pool;
    struct Slab *slab;
    struct Block *next;  /* Among the free blocks; while in use, the owner's to use. */
    size_t sharers;      /* Its users but one. Each releases it, and the last frees it. */
    bool is_from_malloc; /* Of acc_malloc. */
} Block;

typedef struct Pool {
    void *device;
    void *(*allocate)(void *device, size_t size);
    void (*release)(void *device, void *address, size_t size);
    void (*mark)(void *device, void *address, size_t size, bool is_in_use); /* May be NULL. */
    size_t keep_limit; /* Bytes of free large blocks. With 0 nothing is pooled, and sizes are exact. */

    size_t used, reserved; /* Bytes in blocks that are in use, and bytes taken from the driver. */
    IntervalMap in_use;
    struct Slab *slabs;
    Block *free_small[POOL_SIZE_CLASSES];
    Block *free_large; /* Newest first. */
} Pool;

/* Returns NULL when the driver has no more. */
Block *pool_allocate(Pool *pool, size_t size);
void pool_release(Block *block);

/* The block in use that holds the address, or NULL. */
Block *pool_find(const Pool *pool, const void *address);

/* Gives back everything, in use or not. */
void pool_clear(Pool *pool);

#endif
