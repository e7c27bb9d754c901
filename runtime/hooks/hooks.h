/* What the hooks share. Each passes what host code does to the runtime, if that may be of interest there. */
#ifndef ACCC_RUNTIME_HOOKS_HOOKS_H
#define ACCC_RUNTIME_HOOKS_HOOKS_H

#include "runtime/include/accc_check_abi.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Starts the function that the linker calls in place of `name`. It calls the original as __real_name. */
#define WRAP(name, Result, ...)        \
    Result __real_##name(__VA_ARGS__); \
    Result __wrap_##name(__VA_ARGS__)

#define CALLER __builtin_return_address(0)

#define READS(address, size) tell(ACCC_HOST_READS, address, size, CALLER)
#define COPIES(address, size) tell(ACCC_HOST_COPIES, address, size, CALLER)
#define WRITES(address, size) tell(ACCC_HOST_WRITES, address, size, CALLER)
#define FREES(address, size) tell(ACCC_HOST_FREES, address, size, CALLER)

static inline bool is_watched(const volatile void *address, size_t size) {
    uintptr_t page = (uintptr_t)address >> ACCC_PAGE_BITS, last = ((uintptr_t)address + size - 1) >> ACCC_PAGE_BITS;
    /* Beyond a few pages, the runtime's own search is faster. */
    return accc_watched.pages[page % ACCC_PAGE_SLOTS] ||
           (last != page && (last != page + 1 || accc_watched.pages[last % ACCC_PAGE_SLOTS]));
}

static inline void tell(int action, const volatile void *address, size_t size, const void *caller) {
    if (__builtin_expect(is_watched(address, size), 0))
        accc_check_host(action, (const void *)address, size, caller);
}

/* With its NUL, if that lies within the limit. */
static inline size_t string_size(const char *text, size_t limit) {
    size_t length = strnlen(text, limit < PTRDIFF_MAX ? limit : PTRDIFF_MAX);
    return length + (length < limit);
}

#endif
