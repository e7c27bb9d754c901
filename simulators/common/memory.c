/* Blocks come in size classes, four to each doubling, and are never split or joined. So the table of blocks only grows
 * at its end and stays sorted, and a free block waits in its class's list. Addresses are plentiful; the pages of a
 * large free block go back to the system. */
#include "simulators/common/memory.h"

#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define MEBIBYTE ((size_t)1 << 20)
#define LARGEST_CAPACITY (16384 * MEBIBYTE)
#define SMALLEST_RESERVATION (64 * MEBIBYTE)
#define GROWTH_STEP (2 * MEBIBYTE)
#define LARGE_BLOCK MEBIBYTE

enum { RESERVATION_PER_CAPACITY = 8, CLASSES_PER_DOUBLING = 4, CLASS_COUNT = 128 };

typedef struct Block {
    size_t offset;
    size_t size; /* As asked for, or 0 while it is free. */
    size_t next_free;
} Block;

struct SimMemory {
    pthread_mutex_t lock;
    char *base;
    size_t reserved, accessible, used; /* Bytes from `base`. */
    size_t available;
    uint16_t *usage; /* Behind the reserved bytes, in the same mapping. */
    Block *blocks;
    size_t block_count, block_capacity;
    size_t first_free[CLASS_COUNT]; /* Like `next_free`, an index plus one, or 0. */
};

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

/* In units of SIM_ALIGNMENT: 1, 2, ... 8, 10, 12, 14, 16, 20, and so on. */
static size_t class_size(int size_class) {
    if (size_class < CLASSES_PER_DOUBLING)
        return (size_t)(size_class + 1) * SIM_ALIGNMENT;
    size_t units = CLASSES_PER_DOUBLING + size_class % CLASSES_PER_DOUBLING + 1;
    return (units << (size_class / CLASSES_PER_DOUBLING - 1)) * SIM_ALIGNMENT;
}

static int class_of(size_t size) {
    int size_class = 0;
    while (class_size(size_class) < size)
        size_class++;
    return size_class;
}

size_t sim_memory_capacity(void) {
    size_t half_of_host = (size_t)sysconf(_SC_PHYS_PAGES) / 2 * (size_t)sysconf(_SC_PAGESIZE);
    return half_of_host < LARGEST_CAPACITY ? half_of_host : LARGEST_CAPACITY;
}

static size_t usage_size(size_t bytes) {
    return bytes / SIM_ALIGNMENT * sizeof(uint16_t);
}

/* Settles for less under a limit on address space. */
static bool reserve_addresses(SimMemory *memory) {
    size_t wanted = round_up(memory->available * RESERVATION_PER_CAPACITY, GROWTH_STEP);
    for (size_t size = wanted; size >= SMALLEST_RESERVATION; size = round_up(size / 2, GROWTH_STEP)) {
        memory->base =
            mmap(NULL, size + usage_size(size), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        memory->reserved = size;
        if (memory->base != MAP_FAILED) {
            memory->usage = (uint16_t *)(memory->base + size);
            return true;
        }
    }
    return false;
}

SimMemory *sim_memory_create(SimError *error) {
    SimMemory *memory = calloc(1, sizeof *memory);
    if (memory)
        memory->available = sim_memory_capacity();
    if (!memory || !reserve_addresses(memory)) {
        sim_fail(error, "cannot reserve addresses for the simulated device's memory: %s", strerror(errno));
        free(memory);
        return NULL;
    }
    pthread_mutex_init(&memory->lock, NULL);
    return memory;
}

void sim_memory_destroy(SimMemory *memory) {
    munmap(memory->base, memory->reserved + usage_size(memory->reserved));
    pthread_mutex_destroy(&memory->lock);
    free(memory->blocks);
    free(memory);
}

static bool make_accessible(SimMemory *memory, size_t end) {
    if (end <= memory->accessible)
        return true;
    end = round_up(end, GROWTH_STEP);
    if (end > memory->reserved ||
        mprotect(memory->base + memory->accessible, end - memory->accessible, PROT_READ | PROT_WRITE) != 0 ||
        mprotect(memory->usage, usage_size(end), PROT_READ | PROT_WRITE) != 0)
        return false;
    memory->accessible = end;
    return true;
}

static bool make_room_for_block(SimMemory *memory) {
    if (memory->block_count < memory->block_capacity)
        return true;
    size_t capacity = memory->block_capacity * 2 + 64;
    Block *blocks = realloc(memory->blocks, capacity * sizeof *blocks);
    if (!blocks)
        return false;
    memory->blocks = blocks;
    memory->block_capacity = capacity;
    return true;
}

static Block *take_block(SimMemory *memory, int size_class) {
    if (memory->first_free[size_class]) {
        Block *block = &memory->blocks[memory->first_free[size_class] - 1];
        memory->first_free[size_class] = block->next_free;
        return block;
    }
    size_t end = memory->used + class_size(size_class);
    if (!make_room_for_block(memory) || !make_accessible(memory, end))
        return NULL;
    Block *block = &memory->blocks[memory->block_count++];
    *block = (Block){.offset = memory->used};
    memory->used = end;
    return block;
}

void sim_memory_mark_part(SimMemory *memory, void *address, size_t size, bool is_in_use) {
    uint16_t *usage = &memory->usage[((char *)address - memory->base) / SIM_ALIGNMENT];
    for (size_t at = 0; at < size; at += SIM_ALIGNMENT) {
        size_t rest = is_in_use ? size - at : 0;
        *usage++ = rest < SIM_ALIGNMENT ? rest : SIM_ALIGNMENT;
    }
    if (is_in_use)
        memset(address, SIM_FRESH_BYTE, size);
}

const uint16_t *sim_memory_usage(const SimMemory *memory) {
    return memory->usage;
}

void *sim_memory_allocate(SimMemory *memory, size_t size) {
    char *address = NULL;
    pthread_mutex_lock(&memory->lock);
    Block *block = size <= memory->available ? take_block(memory, class_of(size)) : NULL;
    if (block) {
        block->size = size;
        memory->available -= size;
        address = memory->base + block->offset;
    }
    pthread_mutex_unlock(&memory->lock);
    if (address)
        sim_memory_mark_part(memory, address, size, true);
    return address;
}

/* The block that `address` lies in, or NULL. */
static Block *find_block(const SimMemory *memory, const void *address) {
    size_t offset = (uintptr_t)address - (uintptr_t)memory->base;
    if (offset >= memory->used)
        return NULL;
    size_t low = 0, high = memory->block_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (memory->blocks[middle].offset <= offset)
            low = middle;
        else
            high = middle;
    }
    return &memory->blocks[low];
}

static void return_pages(char *address, size_t size) {
    size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    size_t skipped = round_up((uintptr_t)address, page_size) - (uintptr_t)address;
    madvise(address + skipped, (size - skipped) / page_size * page_size, MADV_DONTNEED);
}

void sim_memory_release(SimMemory *memory, void *address) {
    pthread_mutex_lock(&memory->lock);
    Block *block = find_block(memory, address);
    assert(block && block->size && memory->base + block->offset == address);
    sim_memory_mark_part(memory, address, block->size, false);
    if (block->size >= LARGE_BLOCK)
        return_pages(address, block->size);
    size_t *first_free = &memory->first_free[class_of(block->size)];
    memory->available += block->size;
    block->size = 0;
    block->next_free = *first_free;
    *first_free = (size_t)(block - memory->blocks) + 1;
    pthread_mutex_unlock(&memory->lock);
}

bool sim_memory_holds(SimMemory *memory, const void *address, size_t size) {
    pthread_mutex_lock(&memory->lock);
    const Block *block = find_block(memory, address);
    bool holds = block && size <= block->size &&
                 (size_t)((const char *)address - (memory->base + block->offset)) <= block->size - size;
    pthread_mutex_unlock(&memory->lock);
    return holds;
}

AcccSimRange sim_memory_range(SimMemory *memory) {
    pthread_mutex_lock(&memory->lock);
    AcccSimRange range = {.start = (uintptr_t)memory->base, .size = memory->accessible};
    pthread_mutex_unlock(&memory->lock);
    return range;
}
