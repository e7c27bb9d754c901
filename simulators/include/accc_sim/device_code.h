/* What all simulated device code is built on: its port, the checks of its accesses, its atomic operations, and the
 * pieces of its table of kernels. A module is one translation unit, in C or C++, and this comes first in it. */
#ifndef ACCC_SIM_DEVICE_CODE_H
#define ACCC_SIM_DEVICE_CODE_H

#pragma GCC system_header

#include <accc_sim/module.h>

#ifdef __cplusplus
#define ACCC_SIM_EXTERN extern "C"
#else
#define ACCC_SIM_EXTERN
#endif

/* In Clang, only the first keeps checked code from being inlined here, and only the second leaves out all hooks. */
#if __has_attribute(disable_sanitizer_instrumentation)
#define ACCC_SIM_UNCHECKED __attribute__((no_sanitize("thread"), disable_sanitizer_instrumentation))
#else
#define ACCC_SIM_UNCHECKED __attribute__((no_sanitize("thread")))
#endif

/* For what reaches into the simulator. Inlined into a kernel, its accesses would be checked like the kernel's. */
#define ACCC_SIM_BUILTIN static __attribute__((noinline, unused)) ACCC_SIM_UNCHECKED

/* For a value that is the same each time that one thread asks. */
#define ACCC_SIM_QUERY ACCC_SIM_BUILTIN __attribute__((const))

/* Constructors run before any launch, and may touch anything. */
static AcccSimPort accc_sim_port = {{0, (AcccSimAddress)-1}};

#define ACCC_SIM_SITE(name)                                                  \
    __extension__({                                                          \
        static const AcccSimSite accc_sim_site = {name, __FILE__, __LINE__}; \
        &accc_sim_site;                                                      \
    })

/* Modules are compiled with -fsanitize=thread, because that makes both GCC and Clang call a hook before every access
 * through a pointer. These are the hooks; the sanitizer's own library plays no part. */

#define ACCC_SIM_IS_OUTSIDE(range, at) ((at)-accc_sim_port.range.start >= accc_sim_port.range.size)

#define ACCC_SIM_CHECK(address, alignment, is_write)                                                        \
    do {                                                                                                    \
        AcccSimAddress at = (AcccSimAddress)(address);                                                      \
        if (__builtin_expect(at % (alignment) != 0, 0))                                                     \
            accc_sim_port.bad_access(at, is_write, alignment);                                              \
        else if (__builtin_expect(ACCC_SIM_IS_OUTSIDE(memory, at), 0) && ACCC_SIM_IS_OUTSIDE(stacks, at) && \
                 ACCC_SIM_IS_OUTSIDE(image, at))                                                            \
            accc_sim_port.bad_access(at, is_write, 1);                                                      \
    } while (0)

#define ACCC_SIM_HOOK ACCC_SIM_EXTERN ACCC_SIM_UNCHECKED

#define ACCC_SIM_SIZED_HOOK(access, size, is_write)           \
    ACCC_SIM_HOOK void __tsan_##access##size(void *address) { \
        ACCC_SIM_CHECK(address, size, is_write);              \
    }

#define ACCC_SIM_ALIAS(name, target) \
    ACCC_SIM_EXTERN void __tsan_##name(void *) __attribute__((alias("__tsan_" #target)));

// clang-format off
#define ACCC_SIM_ACCESS_HOOKS(access, is_write)                                        \
    ACCC_SIM_SIZED_HOOK(access, 1, is_write)                                           \
    ACCC_SIM_SIZED_HOOK(access, 2, is_write)                                           \
    ACCC_SIM_SIZED_HOOK(access, 4, is_write)                                           \
    ACCC_SIM_SIZED_HOOK(access, 8, is_write)                                           \
    ACCC_SIM_ALIAS(access##16, access##8)                                              \
    ACCC_SIM_ALIAS(unaligned_##access##2, access##1)                                   \
    ACCC_SIM_ALIAS(unaligned_##access##4, access##1)                                   \
    ACCC_SIM_ALIAS(unaligned_##access##8, access##1)                                   \
    ACCC_SIM_ALIAS(unaligned_##access##16, access##1)                                  \
    ACCC_SIM_HOOK void __tsan_##access##_range(void *address, __PTRDIFF_TYPE__ size) { \
        if (size)                                                                      \
            __tsan_##access##1(address);                                               \
    }
// clang-format on

ACCC_SIM_ACCESS_HOOKS(read, 0)
ACCC_SIM_ACCESS_HOOKS(write, 1)
ACCC_SIM_ALIAS(vptr_read, read8)

ACCC_SIM_HOOK void *__tsan_memmove(void *to, const void *from, __SIZE_TYPE__ size) {
    __tsan_read_range((void *)from, size);
    __tsan_write_range(to, size);
    return __builtin_memmove(to, from, size);
}

ACCC_SIM_HOOK void *__tsan_memcpy(void *to, const void *from, __SIZE_TYPE__ size) {
    return __tsan_memmove(to, from, size);
}

ACCC_SIM_HOOK void *__tsan_memset(void *to, int byte, __SIZE_TYPE__ size) {
    __tsan_write_range(to, size);
    return __builtin_memset(to, byte, size);
}

ACCC_SIM_HOOK void __tsan_vptr_update(void *address, void *table) {
    __tsan_write8(address);
}

ACCC_SIM_HOOK void __tsan_init(void) {
}

ACCC_SIM_HOOK void __tsan_func_entry(void *caller) {
}

ACCC_SIM_EXTERN void __tsan_func_exit(void *) __attribute__((alias("__tsan_func_entry")));

/* Atomic operations. Threads take turns on one processor, so a plain update is indivisible. `update` is an expression
 * of `accc_old` and `accc_operand`. The simulator may run other threads afterwards, so that a thread that polls lets
 * them make progress. */

ACCC_SIM_BUILTIN void accc_sim_after_atomic(int changed_memory) {
    accc_sim_port.after_atomic(changed_memory);
}

#define ACCC_SIM_ATOMIC(address, operand, update)                                                           \
    __extension__({                                                                                         \
        __typeof__(&*(address)) accc_address = (address);                                                   \
        __typeof__(+*accc_address) accc_operand = (operand), accc_old = *accc_address, accc_new = (update); \
        *accc_address = accc_new;                                                                           \
        accc_sim_after_atomic(accc_new != accc_old);                                                        \
        accc_old;                                                                                           \
    })

#define ACCC_SIM_ATOMIC_ADD(address, value) ACCC_SIM_ATOMIC(address, value, accc_old + accc_operand)
#define ACCC_SIM_ATOMIC_SUB(address, value) ACCC_SIM_ATOMIC(address, value, accc_old - accc_operand)
#define ACCC_SIM_ATOMIC_AND(address, value) ACCC_SIM_ATOMIC(address, value, (accc_old) & (accc_operand))
#define ACCC_SIM_ATOMIC_OR(address, value) ACCC_SIM_ATOMIC(address, value, accc_old | accc_operand)
#define ACCC_SIM_ATOMIC_XOR(address, value) ACCC_SIM_ATOMIC(address, value, accc_old ^ accc_operand)
#define ACCC_SIM_ATOMIC_EXCHANGE(address, value) ACCC_SIM_ATOMIC(address, value, accc_operand)
#define ACCC_SIM_ATOMIC_MIN(address, value) \
    ACCC_SIM_ATOMIC(address, value, accc_operand < accc_old ? accc_operand : accc_old)
#define ACCC_SIM_ATOMIC_MAX(address, value) \
    ACCC_SIM_ATOMIC(address, value, accc_operand > accc_old ? accc_operand : accc_old)
#define ACCC_SIM_ATOMIC_COMPARE_EXCHANGE(address, expected, value)                            \
    __extension__({                                                                           \
        __typeof__(+*(address)) accc_expected = (expected);                                   \
        ACCC_SIM_ATOMIC(address, value, accc_old == accc_expected ? accc_operand : accc_old); \
    })

/* The table of kernels is generated from their signatures, and follows the device code. */

#ifdef __cplusplus
struct AcccSimAnyPointer {
    void *address;
    template <typename Target> __attribute__((always_inline)) operator Target *() const {
        return (Target *)address;
    }
};
#define ACCC_SIM_POINTER(argument) (AcccSimAnyPointer{*(void **)(argument)})
#else
#define ACCC_SIM_POINTER(argument) (*(void **)(argument))
#endif

#define ACCC_SIM_VALUE(argument, ...) (*(__VA_ARGS__ *)(argument))

// clang-format off
#define ACCC_SIM_POINTER_PARAMETER {sizeof(void *), 1}
/* A typedef may hide a pointer. */
#define ACCC_SIM_VALUE_PARAMETER(...) \
    {sizeof(__VA_ARGS__), __builtin_classify_type(*(__VA_ARGS__ *)0) == __builtin_classify_type((void *)0)}
// clang-format on

#define ACCC_SIM_SHARED static __attribute__((section("accc_shared")))
extern char __start_accc_shared[] __attribute__((weak, visibility("hidden")));
extern char __stop_accc_shared[] __attribute__((weak, visibility("hidden")));

#define ACCC_SIM_MODULE(kernel_count, kernels)                                                     \
    ACCC_SIM_EXTERN __attribute__((visibility("default"))) const AcccSimModule accc_sim_module = { \
        ACCC_SIM_MODULE_VERSION, ACCC_SIM_MACHINE,  &accc_sim_port, kernel_count, kernels,         \
        __start_accc_shared,     __stop_accc_shared};

#endif
