#include <accc_kernel_abi.h>

#define ACCC_ROUTINE static inline
#define ACCC_GANG accc_gang

/// ACCC_NUM_
#define ACCC_NUM_GANGS_1 run->sizes.gangs[0]
#define ACCC_NUM_GANGS_2 run->sizes.gangs[1]
#define ACCC_NUM_GANGS_3 run->sizes.gangs[2]
#define ACCC_NUM_WORKERS run->sizes.workers

/// ACCC_VECTOR_LENGTH
#define ACCC_VECTOR_LENGTH run->sizes.vector_length

/// ACCC_COMPUTE_UNITS
#define ACCC_COMPUTE_UNITS run->compute_units

/// ACCC_RESIDENT_GANGS
#define ACCC_RESIDENT_GANGS(kernel, threads, otherwise) accc_resident_gangs(run, kernel, threads, otherwise)

/// ACCC_DATA_
#define ACCC_DATA_FIRST(argument, pointer) accc_data_bound(run, argument, pointer, 0)
#define ACCC_DATA_LAST(argument, pointer) accc_data_bound(run, argument, pointer, 1)

/// ACCC_HAS_DEVICE_COPY
#define ACCC_HAS_DEVICE_COPY(argument) (run->values[argument].device.anchor != 0)

/// ACCC_IS_UNTRANSFERRED
#define ACCC_IS_UNTRANSFERRED(argument) accc_is_untransferred(run, argument)

/// ACCC_UNTRANSFERRED_VALUE
#define ACCC_UNTRANSFERRED_VALUE(argument, address)                                          \
    (accc_is_untransferred(run, argument) ? *(__typeof__(address))run->values[argument].host \
                                          : (__typeof__(*(address))){0})

/// ACCC_ROWS_
#define ACCC_ROWS_LIST(...) __VA_ARGS__
#define ACCC_ROWS_ARE_APART(count, list) accc_rows_are_apart(run, count, (const AcccReach[]){list})

/// ACCC_SCRATCH
/* A launcher that loops takes new memory only when it needs more. */
#define ACCC_SCRATCH(name)     \
    AcccPointer name = {0, 0}; \
    AcccInt name##_size = -1
#define ACCC_RESERVE(name, size) \
    if ((size) > name##_size)    \
    name = accc_scratch(run, name##_size = (size))

/// ACCC_READ
#define ACCC_READ(place)                                              \
    ({                                                                \
        __typeof__(place) value;                                      \
        void *at = &(place);                                          \
        accc_fetch(run, &value, (AcccPointer){at, at}, sizeof value); \
        value;                                                        \
    })

/// ACCC_IN_EACH_VERSION
/* accc_vector_size tests for the same features. */
#define ACCC_IN_EACH_VERSION __attribute__((always_inline))
#define ACCC_VERSION_16
#ifdef __x86_64__
#define ACCC_VERSION_32 __attribute__((target("avx2,fma,bmi2")))
#define ACCC_VERSION_64 __attribute__((target("avx2,fma,bmi2,avx512f,avx512dq,avx512vl,avx512bw")))
#else
#define ACCC_VERSION_32
#define ACCC_VERSION_64
#endif

/// ACCC_VECTORISE
/* At -O2, Clang vectorises loops that need a remainder or a test for overlap, and GCC does not. Before GCC 12 this
 * attribute also dropped other options. */
#if __GNUC__ >= 12 && !defined(__clang__)
#define ACCC_VECTORISE __attribute__((optimize("vect-cost-model=dynamic")))
#else
#define ACCC_VECTORISE
#endif

/// __builtin_fmax
/* The host compiler would call the library for these, and so not vectorise the loop. */
#define __builtin_fmax(a, b)     \
    ({                           \
        double x = (a), y = (b); \
        x > y || y != y ? x : y; \
    })
#define __builtin_fmaxf(a, b)    \
    ({                           \
        float x = (a), y = (b);  \
        x > y || y != y ? x : y; \
    })

/// __builtin_fmin
#define __builtin_fmin(a, b)     \
    ({                           \
        double x = (a), y = (b); \
        x < y || y != y ? x : y; \
    })
#define __builtin_fminf(a, b)    \
    ({                           \
        float x = (a), y = (b);  \
        x < y || y != y ? x : y; \
    })

/// accc_reciprocal_root
/* For finite, normal, positive values. Halving the exponent gives 5 bits, and each step makes four times as many.
 * Unlike a root and a division, this is pipelined. */
ACCC_ROUTINE double accc_refine_root(double value, double root) {
    double error = 1 - value * root * root;
    return root + root * error * (0.5 + error * (0.375 + 0.3125 * error));
}

ACCC_ROUTINE double accc_reciprocal_root(double value) {
    union {
        double value;
        unsigned long bits;
    } estimate = {value};
    estimate.bits = 0x5fe6ec0000000000UL - (estimate.bits >> 1);
    return accc_refine_root(value, accc_refine_root(value, estimate.value));
}

/// accc_count_ones
#define accc_count_ones __builtin_popcountl

/// accc_leading_zeros
#define accc_leading_zeros __builtin_clzl

/// accc_fence
#define accc_fence() __atomic_thread_fence(__ATOMIC_SEQ_CST)

/// accc_atomic_
#define ACCC_ATOMICS(bits, Word)                                                                 \
    ACCC_ROUTINE Word accc_atomic_load_##bits(Word *at) {                                        \
        return __atomic_load_n(at, __ATOMIC_ACQUIRE);                                            \
    }                                                                                            \
    ACCC_ROUTINE Word accc_atomic_exchange_##bits(Word *at, Word value) {                        \
        return __atomic_exchange_n(at, value, __ATOMIC_ACQ_REL);                                 \
    }                                                                                            \
    ACCC_ROUTINE Word accc_atomic_compare_exchange_##bits(Word *at, Word expected, Word value) { \
        return __sync_val_compare_and_swap(at, expected, value);                                 \
    }                                                                                            \
    ACCC_ROUTINE Word accc_atomic_add_##bits(Word *at, Word value) {                             \
        return __sync_fetch_and_add(at, value);                                                  \
    }                                                                                            \
    ACCC_ROUTINE Word accc_atomic_and_##bits(Word *at, Word value) {                             \
        return __sync_fetch_and_and(at, value);                                                  \
    }                                                                                            \
    ACCC_ROUTINE Word accc_atomic_or_##bits(Word *at, Word value) {                              \
        return __sync_fetch_and_or(at, value);                                                   \
    }                                                                                            \
    ACCC_ROUTINE Word accc_atomic_xor_##bits(Word *at, Word value) {                             \
        return __sync_fetch_and_xor(at, value);                                                  \
    }
ACCC_ATOMICS(u8, unsigned char)
ACCC_ATOMICS(u16, unsigned short)
ACCC_ATOMICS(u32, unsigned)
ACCC_ATOMICS(u64, unsigned long)
