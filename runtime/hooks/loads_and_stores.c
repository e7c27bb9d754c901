/* The calls that GCC, gfortran and Clang insert under -fsanitize=thread. */
#include "runtime/hooks/hooks.h"

void __tsan_init(void) {
    accc_check_start(ACCC_CHECK_VERSION);
}

void __tsan_func_entry(void *caller) {
    (void)caller;
}

/* This frame starts with the address of its caller's. */
void __tsan_func_exit(void) {
    if (accc_watched.has_stack_data)
        accc_check_return(*(void **)__builtin_frame_address(0));
}

#define ACCESS_HOOKS(prefix, size)                     \
    void __tsan_##prefix##read##size(void *address) {  \
        READS(address, size);                          \
    }                                                  \
    void __tsan_##prefix##write##size(void *address) { \
        WRITES(address, size);                         \
    }
#define HOOKS_OF_ALL_SIZES(prefix) \
    ACCESS_HOOKS(prefix, 1)        \
    ACCESS_HOOKS(prefix, 2) ACCESS_HOOKS(prefix, 4) ACCESS_HOOKS(prefix, 8) ACCESS_HOOKS(prefix, 16)

HOOKS_OF_ALL_SIZES()
HOOKS_OF_ALL_SIZES(unaligned_)

/* The assignment of a record or of an array. */
void __tsan_read_range(void *address, size_t size) {
    COPIES(address, size);
}

void __tsan_write_range(void *address, size_t size) {
    WRITES(address, size);
}

void __tsan_vptr_read(void **pointer) {
    READS(pointer, sizeof *pointer);
}

void __tsan_vptr_update(void **pointer, void *value) {
    (void)value;
    WRITES(pointer, sizeof *pointer);
}

/* Clang 16 and later call these three in place of the C library's. */
void *__real_memmove(void *to, const void *from, size_t size);
void *__real_memset(void *to, int byte, size_t size);

void *__tsan_memmove(void *to, const void *from, size_t size) {
    COPIES(from, size);
    WRITES(to, size);
    return __real_memmove(to, from, size);
}

void *__tsan_memcpy(void *to, const void *from, size_t size) __attribute__((alias("__tsan_memmove")));

void *__tsan_memset(void *to, int byte, size_t size) {
    WRITES(to, size);
    return __real_memset(to, byte, size);
}
