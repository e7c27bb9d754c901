/* -fsanitize=thread makes both GCC and Clang call a hook before every access through a pointer. These are the hooks;
 * the sanitizer's own library plays no part. Whoever includes this defines what they do, as ACCC_SIM_ACCESS(address,
 * size, alignment, is_write). */
#ifndef ACCC_SIM_ACCESS_HOOKS_H
#define ACCC_SIM_ACCESS_HOOKS_H

#pragma GCC system_header

#include <accc_sim/attributes.h>

#define ACCC_SIM_HOOK ACCC_SIM_EXTERN ACCC_SIM_UNCHECKED

#define ACCC_SIM_SIZED_HOOK(access, size, alignment, is_write) \
    ACCC_SIM_HOOK void __tsan_##access##size(void *address) {  \
        ACCC_SIM_ACCESS(address, size, alignment, is_write);   \
    }

// clang-format off
#define ACCC_SIM_ACCESS_HOOKS(access, is_write)                                        \
    ACCC_SIM_SIZED_HOOK(access, 1, 1, is_write)                                        \
    ACCC_SIM_SIZED_HOOK(access, 2, 2, is_write)                                        \
    ACCC_SIM_SIZED_HOOK(access, 4, 4, is_write)                                        \
    ACCC_SIM_SIZED_HOOK(access, 8, 8, is_write)                                        \
    ACCC_SIM_SIZED_HOOK(access, 16, 8, is_write)                                       \
    ACCC_SIM_SIZED_HOOK(unaligned_##access, 2, 1, is_write)                            \
    ACCC_SIM_SIZED_HOOK(unaligned_##access, 4, 1, is_write)                            \
    ACCC_SIM_SIZED_HOOK(unaligned_##access, 8, 1, is_write)                            \
    ACCC_SIM_SIZED_HOOK(unaligned_##access, 16, 1, is_write)                           \
    ACCC_SIM_HOOK void __tsan_##access##_range(void *address, __PTRDIFF_TYPE__ size) { \
        if (size)                                                                      \
            ACCC_SIM_ACCESS(address, size, 1, is_write);                               \
    }
// clang-format on

ACCC_SIM_ACCESS_HOOKS(read, 0)
ACCC_SIM_ACCESS_HOOKS(write, 1)

ACCC_SIM_EXTERN void __tsan_vptr_read(void *) __attribute__((alias("__tsan_read8")));

ACCC_SIM_HOOK void __tsan_vptr_update(void *address, void *table) {
    ACCC_SIM_ACCESS(address, 8, 8, 1);
}

ACCC_SIM_HOOK void *__tsan_memmove(void *to, const void *from, __SIZE_TYPE__ size) {
    if (size) {
        ACCC_SIM_ACCESS(from, size, 1, 0);
        ACCC_SIM_ACCESS(to, size, 1, 1);
    }
    return __builtin_memmove(to, from, size);
}

ACCC_SIM_EXTERN void *__tsan_memcpy(void *, const void *, __SIZE_TYPE__) __attribute__((alias("__tsan_memmove")));

ACCC_SIM_HOOK void *__tsan_memset(void *to, int byte, __SIZE_TYPE__ size) {
    if (size)
        ACCC_SIM_ACCESS(to, size, 1, 1);
    return __builtin_memset(to, byte, size);
}

ACCC_SIM_HOOK void __tsan_init(void) {
}

ACCC_SIM_HOOK void __tsan_func_entry(void *caller) {
}

ACCC_SIM_EXTERN void __tsan_func_exit(void *) __attribute__((alias("__tsan_func_entry")));

#endif
