/* The generator of the NAS Parallel Benchmarks: x(k + 1) = 5^13 x(k) modulo 2^46. */
#ifndef ACCC_BENCHMARKS_NPB_RANDOM_H
#define ACCC_BENCHMARKS_NPB_RANDOM_H

#include <stdint.h>

#define NPB_SEED UINT64_C(314159265)

/* Advances the state and returns it as a fraction between 0 and 1. */
static inline double npb_random(uint64_t *state) {
    const uint64_t modulus = UINT64_C(1) << 46;
    /* The product wraps at 2^64, which the modulus divides. */
    *state = *state * UINT64_C(1220703125) % modulus;
    return (double)*state / (double)modulus;
}

#endif
