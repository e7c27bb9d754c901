#include "runtime/core/pool.h"

#include "runtime/core/support/failure.h"

#include <stdlib.h>

enum { GRANULE = 256, SLAB_SIZE = 2 << 20, LARGEST_SMALL_BLOCK = SLAB_SIZE / 2, LARGE_GRANULE = 64 << 10 };

typedef struct Slab {
    struct Slab *next;
    char *address;
    size_t cut, blocks_in_use;
} Slab;

/* Classes are 1 to 8 granules, and then four for each doubling. */
static int size_class(size_t size, size_t *class_size) {
    size_t steps = (size - 1) / GRANULE, step = GRANULE;
    int doublings = 0;
    for (; steps >= 8; steps /= 2, step *= 2)
        doublings++;
    *class_size = (steps + 1) * step;
    return 4 * doublings + (int)steps;
}

static char *reserve(Pool *pool, size_t size) {
    char *address = pool->allocate(pool->device, size);
    if (address)
        pool->reserved += size;
    if (address && pool->mark)
        pool->mark(pool->device, address, size, false);
    return address;
}

static void give_back(Pool *pool, char *address, size_t size) {
    pool->release(pool->device, address, size);
    pool->reserved -= size;
}

static Block *new_block(Pool *pool, char *address, size_t size) {
    Block *block = allocate_zeroed(1, sizeof *block);
    *block = (Block){.address = address, .size = size, .pool = pool};
    return block;
}

static Block *own_allocation(Pool *pool, size_t size) {
    char *address = reserve(pool, size);
    return address ? new_block(pool, address, size) : NULL;
}

static Block *unlink_block(Block **link) {
    Block *block = *link;
    *link = block->next;
    return block;
}

static Block *cut_block(Pool *pool, size_t size) {
    if (pool->slabs && size >= POOL_WIDEST_LINE)
        pool->slabs->cut += -pool->slabs->cut % POOL_WIDEST_LINE;
    if (!pool->slabs || pool->slabs->cut + size > SLAB_SIZE) {
        char *address = reserve(pool, SLAB_SIZE);
        if (!address)
            return NULL;
        Slab *slab = allocate_zeroed(1, sizeof *slab);
        *slab = (Slab){.next = pool->slabs, .address = address};
        pool->slabs = slab;
    }
    Block *block = new_block(pool, pool->slabs->address + pool->slabs->cut, size);
    block->slab = pool->slabs;
    block->slab->cut += size;
    return block;
}

static Block *small_block(Pool *pool, size_t size) {
    Block **list = &pool->free_small[size_class(size, &size)];
    Block *block = *list ? unlink_block(list) : cut_block(pool, size);
    if (block)
        block->slab->blocks_in_use++;
    return block;
}

static Block *large_block(Pool *pool, size_t size) {
    size = (size + LARGE_GRANULE - 1) / LARGE_GRANULE * LARGE_GRANULE;
    for (Block **link = &pool->free_large; *link; link = &(*link)->next)
        if ((*link)->size >= size && (*link)->size - size <= size / 8)
            return unlink_block(link);
    return own_allocation(pool, size);
}

static Block *find_block(Pool *pool, size_t size) {
    if (!pool->keep_limit)
        return own_allocation(pool, size);
    return size <= LARGEST_SMALL_BLOCK ? small_block(pool, size) : large_block(pool, size);
}

static void trim_large_blocks(Pool *pool, size_t bytes_left) {
    int blocks_left = POOL_KEPT_LARGE_BLOCKS;
    for (Block **link = &pool->free_large; *link;) {
        if ((*link)->size <= bytes_left && blocks_left > 0) {
            bytes_left -= (*link)->size;
            blocks_left--;
            link = &(*link)->next;
        } else {
            Block *block = unlink_block(link);
            give_back(pool, block->address, block->size);
            free(block);
        }
    }
}

static void trim_slabs(Pool *pool) {
    for (int i = 0; i < POOL_SIZE_CLASSES; i++) {
        for (Block **link = &pool->free_small[i]; *link;) {
            if ((*link)->slab->blocks_in_use)
                link = &(*link)->next;
            else
                free(unlink_block(link));
        }
    }
    for (Slab **link = &pool->slabs; *link;) {
        Slab *slab = *link;
        if (slab->blocks_in_use) {
            link = &slab->next;
        } else {
            *link = slab->next;
            give_back(pool, slab->address, SLAB_SIZE);
            free(slab);
        }
    }
}

static void trim(Pool *pool) {
    trim_large_blocks(pool, 0);
    trim_slabs(pool);
}

Block *pool_allocate(Pool *pool, size_t size) {
    if (size > PTRDIFF_MAX)
        return NULL;
    size += size == 0;
    Block *block = find_block(pool, size);
    if (!block) {
        trim(pool);
        block = find_block(pool, size);
    }
    if (!block)
        return NULL;
    block->next = NULL;
    block->is_from_malloc = false;
    pool->used += block->size;
    if (pool->mark)
        pool->mark(pool->device, block->address, size, true);
    interval_insert(&pool->in_use, &block->in_use, (uintptr_t)block->address, (uintptr_t)block->address + block->size);
    return block;
}

void pool_release(Block *block) {
    if (block->sharers) {
        block->sharers--;
        return;
    }
    Pool *pool = block->pool;
    interval_remove(&pool->in_use, &block->in_use);
    pool->used -= block->size;
    if (pool->mark)
        pool->mark(pool->device, block->address, block->size, false);
    Block **list = block->slab ? &pool->free_small[size_class(block->size, &block->size)] : &pool->free_large;
    block->next = *list;
    *list = block;
    if (block->slab)
        block->slab->blocks_in_use--;
    else
        trim_large_blocks(pool, pool->keep_limit);
}

Block *pool_find(const Pool *pool, const void *address) {
    Interval *interval = interval_containing(&pool->in_use, (uintptr_t)address);
    return interval ? CONTAINER_OF(interval, Block, in_use) : NULL;
}

void pool_clear(Pool *pool) {
    for (Interval *first; (first = interval_overlapping(&pool->in_use, 0, UINTPTR_MAX));)
        pool_release(CONTAINER_OF(first, Block, in_use));
    trim(pool);
}
