/* Under -fsanitize=thread, the host compilers leave atomic operations to the hooks. Each is as strong as any order. */
#ifndef ACCC_RUNTIME_HOOKS_ATOMICS_H
#define ACCC_RUNTIME_HOOKS_ATOMICS_H

#include "runtime/hooks/hooks.h"

#define ORDER __ATOMIC_SEQ_CST

#define UPDATE_HOOK(bits, Word, name, builtin)                                    \
    Word __tsan_atomic##bits##_##name(volatile Word *at, Word value, int order) { \
        (void)order;                                                              \
        READS(at, sizeof *at);                                                    \
        WRITES(at, sizeof *at);                                                   \
        return builtin(at, value, ORDER);                                         \
    }

#define COMPARISON_HOOK(bits, Word, name)                                                                         \
    int __tsan_atomic##bits##_##name(volatile Word *at, Word *expected, Word value, int order, int other_order) { \
        (void)order, (void)other_order;                                                                           \
        READS(at, sizeof *at);                                                                                    \
        WRITES(at, sizeof *at);                                                                                   \
        return __atomic_compare_exchange_n(at, expected, value, false, ORDER, ORDER);                             \
    }

#define ATOMIC_HOOKS(bits, Word)                                                                             \
    Word __tsan_atomic##bits##_load(const volatile Word *at, int order) {                                    \
        (void)order;                                                                                         \
        READS(at, sizeof *at);                                                                               \
        return __atomic_load_n(at, ORDER);                                                                   \
    }                                                                                                        \
    void __tsan_atomic##bits##_store(volatile Word *at, Word value, int order) {                             \
        (void)order;                                                                                         \
        WRITES(at, sizeof *at);                                                                              \
        __atomic_store_n(at, value, ORDER);                                                                  \
    }                                                                                                        \
    UPDATE_HOOK(bits, Word, exchange, __atomic_exchange_n)                                                   \
    UPDATE_HOOK(bits, Word, fetch_add, __atomic_fetch_add)                                                   \
    UPDATE_HOOK(bits, Word, fetch_sub, __atomic_fetch_sub)                                                   \
    UPDATE_HOOK(bits, Word, fetch_and, __atomic_fetch_and)                                                   \
    UPDATE_HOOK(bits, Word, fetch_or, __atomic_fetch_or)                                                     \
    UPDATE_HOOK(bits, Word, fetch_xor, __atomic_fetch_xor)                                                   \
    UPDATE_HOOK(bits, Word, fetch_nand, __atomic_fetch_nand)                                                 \
    COMPARISON_HOOK(bits, Word, compare_exchange_strong)                                                     \
    COMPARISON_HOOK(bits, Word, compare_exchange_weak)                                                       \
    Word __tsan_atomic##bits##_compare_exchange_val(volatile Word *at, Word expected, Word value, int order, \
                                                    int other_order) {                                       \
        (void)order, (void)other_order;                                                                      \
        READS(at, sizeof *at);                                                                               \
        WRITES(at, sizeof *at);                                                                              \
        __atomic_compare_exchange_n(at, &expected, value, false, ORDER, ORDER);                              \
        return expected;                                                                                     \
    }

#endif
