/* For loops over the PEs of an L1B, which the host's compiler is to vectorise. Their bodies have no branches. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_LANES_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_LANES_H

#include "simulators/mncore/numbers.h"
#include "simulators/mncore/shape.h"

#include <string.h>

/* Marks a function with such a loop. The loader picks the version that suits the processor. */
#if defined(__x86_64__) && defined(__GLIBC__) && __has_attribute(target_clones)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

/* Marks what those loops call. */
#define PER_LANE static inline __attribute__((always_inline))

#ifdef __clang__
#define INDEPENDENT
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

#define FOR_EACH(lane, count) INDEPENDENT for (int lane = 0; lane < (count); lane++)
#define FOR_LANES(lane) FOR_EACH (lane, L1B_PES)

#define SIGN_BIT ((uint64_t)1 << 63)
#define DOUBLE_INFINITY ((uint64_t)0x7ff << 52)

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

/* A finite number times 2^power, as the machine has it: +0 below its range, and infinity above. */
PER_LANE uint64_t double_scaled(uint64_t number, int64_t power) {
    int64_t exponent = double_exponent(number);
    uint64_t scaled = blend(ones_if(exponent + power > 0x7fe), (number & SIGN_BIT) | DOUBLE_INFINITY,
                            number + ((uint64_t)power << 52));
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
