#include "simulators/fiber/stacks.h"

#include "simulators/fiber/context.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef FIBER_UNDER_ASAN
#include <sanitizer/asan_interface.h>
#endif

enum {
    /* Kernels probe large frames page by page, but the libraries that they call may not. */
    LARGEST_GUARD = 64 * 1024,
    STACK_PER_GUARD = 4,
    /* The tops of the stacks are staggered by about a thread's frames, or they would compete for a few cache sets. */
    STAGGER_STEP = 5 * 64,
    STAGGER_RANGE = 4096
};

static size_t pages_for(size_t size, size_t page_size) {
    return (size + page_size - 1) / page_size;
}

bool fiber_stacks_reserve(FiberStacks *stacks, int count, size_t stack_size) {
    size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    size_t guard_size = stack_size / STACK_PER_GUARD;
    size_t guard_pages = pages_for(guard_size < LARGEST_GUARD ? guard_size : LARGEST_GUARD, page_size);
    size_t stack_pages = pages_for(stack_size + STAGGER_RANGE, page_size);
    size_t stride = ((guard_pages + stack_pages) | 1) * page_size; /* Odd, to spread the tops over the TLB's sets. */
    size_t size = stride * (size_t)count;
    char *base = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (base == MAP_FAILED)
        return false;
    *stacks = (FiberStacks){.base = base, .size = size, .guard_size = guard_pages * page_size, .stride = stride};
    return true;
}

void fiber_stacks_release(FiberStacks *stacks) {
    if (stacks->base)
        munmap(stacks->base, stacks->size);
    *stacks = (FiberStacks){0};
}

static char *guard_of(const FiberStacks *stacks, int index) {
    return stacks->base + stacks->stride * (size_t)index;
}

bool fiber_stacks_open(const FiberStacks *stacks, int index, FiberStack *stack) {
    char *base = guard_of(stacks, index) + stacks->guard_size;
    size_t size = stacks->stride - stacks->guard_size;
    if (mprotect(base, size, PROT_READ | PROT_WRITE) != 0)
        return false;
#ifdef FIBER_UNDER_ASAN
    __asan_unpoison_memory_region(base, size); /* Frames that never returned leave their red zones behind. */
#endif
    *stack = (FiberStack){.base = base, .size = size - (size_t)index * STAGGER_STEP % STAGGER_RANGE};
    return true;
}

bool fiber_stacks_is_guard(const FiberStacks *stacks, int index, const void *address) {
    return (uintptr_t)address - (uintptr_t)guard_of(stacks, index) < stacks->guard_size;
}
