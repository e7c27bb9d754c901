/* For loops over the PEs of an L1B, which the host's compiler is to vectorise. Their bodies have no branches. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_LANES_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_LANES_H

#include "simulators/mncore/numbers.h"
#include "simulators/mncore/shape.h"

#include <float.h>
#include <string.h>

_Static_assert(FLT_EVAL_METHOD == 0 || FLT_EVAL_METHOD == 16, "each operation must round to its own type");

/* Marks what those loops call. */
#define PER_LANE static inline __attribute__((always_inline))

#define KERNEL_PARAMETERS const void *context __attribute__((unused)), const uint64_t *const in[], uint64_t *const out[]

/* Begins the definition of a Kernel with such loops. On x86-64 it is compiled a second time, for AVX2 and FMA. */
#ifdef __x86_64__
#define KERNEL(name)                                                                     \
    PER_LANE void name##_body(KERNEL_PARAMETERS);                                        \
    __attribute__((target("avx2,fma"))) static void name##_for_avx2(KERNEL_PARAMETERS) { \
        name##_body(context, in, out);                                                   \
    }                                                                                    \
    __attribute__((noinline)) static void name##_for_any(KERNEL_PARAMETERS) {            \
        name##_body(context, in, out);                                                   \
    }                                                                                    \
    static void name(KERNEL_PARAMETERS) {                                                \
        bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"); \
        (has_avx2 ? name##_for_avx2 : name##_for_any)(context, in, out);                 \
    }                                                                                    \
    PER_LANE void name##_body(KERNEL_PARAMETERS)
#else
#define KERNEL(name) static void name(KERNEL_PARAMETERS)
#endif

#ifdef __clang__
#define INDEPENDENT
#else
#define INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 2")
#endif

#define FOR_EACH(lane, count) INDEPENDENT for (int lane = 0; lane < (count); lane++)
#define FOR_LANES(lane) FOR_EACH (lane, L1B_PES)
/* For a short loop inside one of those, and for one that cannot be vectorised. */
#define FOR_UNROLLED(index, count) _Pragma("GCC unroll 8") for (int index = 0; index < (count); index++)

#define SIGN_BIT ((uint64_t)1 << 63)
#define DOUBLE_BINADE ((uint64_t)1 << 52)
#define DOUBLE_INFINITY (0x7ff * DOUBLE_BINADE)

PER_LANE uint64_t ones_if(bool condition) {
    return -(uint64_t)condition;
}

PER_LANE uint64_t blend(uint64_t mask, uint64_t where_set, uint64_t where_clear) {
    return (where_set & mask) | (where_clear & ~mask);
}

PER_LANE double as_double(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

PER_LANE uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

PER_LANE int64_t double_exponent(uint64_t number) {
    return (int64_t)(number >> 52 & 0x7ff);
}

PER_LANE double without_fraction(double x) {
    return as_double(bits_of(x) & ~low_bits(52));
}

/* What rounding took from `sum`, which is a + b. */
#define SUM_ERROR(a, b, sum) (((a) - ((sum) - ((sum) - (a)))) + ((b) - ((sum) - (a))))

PER_LANE double sum_to_odd(double a, double b) {
    double sum = a + b, error = SUM_ERROR(a, b, sum);
    uint64_t inexact = ones_if(error != 0) & 1, overshot = (bits_of(sum) ^ bits_of(error)) >> 63;
    return as_double((bits_of(sum) - (inexact & overshot)) | inexact);
}

/* A finite number times 2^power, as the machine has it: +0 below its range, and infinity above. */
PER_LANE uint64_t double_scaled(uint64_t number, int64_t power) {
    int64_t exponent = double_exponent(number);
    uint64_t scaled =
        blend(ones_if(exponent + power > 0x7fe), (number & SIGN_BIT) | DOUBLE_INFINITY, number + power * DOUBLE_BINADE);
    return scaled & ones_if(exponent > 0) & ones_if(exponent + power > 0);
}

/* `to` is the wider format. */
PER_LANE uint64_t widened(uint64_t number, Format from, Format to) {
    uint64_t magnitude = number & low_bits(from.bits - 1), exponent = magnitude >> from.fraction_bits;
    uint64_t finite =
        (magnitude << (to.fraction_bits - from.fraction_bits)) + ((uint64_t)(to.bias - from.bias) << to.fraction_bits);
    magnitude = blend(ones_if(exponent == (uint64_t)from.top), (uint64_t)to.top << to.fraction_bits, finite);
    return (number >> (from.bits - 1) << (to.bits - 1) | magnitude) & ones_if(exponent != 0);
}

PER_LANE uint64_t narrowed(uint64_t number, Format from, Format to, Rounding rounding) {
    int lost = from.fraction_bits - to.fraction_bits;
    uint64_t magnitude = number & low_bits(from.bits - 1), kept = magnitude >> lost;
    uint64_t rounded = blend(ones_if(rounding == ROUND_TO_ODD), kept | ((magnitude & low_bits(lost)) != 0),
                             (magnitude + low_bits(lost - 1) + (kept & 1)) >> lost);
    int64_t rebiased = (int64_t)rounded - ((int64_t)(from.bias - to.bias) << to.fraction_bits);
    int64_t infinity = (int64_t)to.top << to.fraction_bits;
    magnitude = blend(ones_if(rebiased > infinity), infinity, rebiased);
    return (number >> (from.bits - 1) << (to.bits - 1) | magnitude) &
           ones_if(rebiased > (int64_t)low_bits(to.fraction_bits));
}

#endif
