/* Every level of the machine has a power of two of units, and so has every axis of a layout. A PE's number is therefore
 * a mix of the bits of its coordinates, and the PEs that do something together agree in some bits. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_PE_SET_H
#define ACCC_BACKENDS_MNCORE_STORE_PE_SET_H

#include "backends/mncore/stream.h"

/* The bits of a PE's number that tell its place in its MAB, its MAB, its L1B and its L2B. */
enum {
    MN_PE_BITS = MN_MAB_PES - 1,
    MN_MAB_BITS = MN_L1B_PES - MN_MAB_PES,
    MN_L1B_BITS = MN_L2B_PES - MN_L1B_PES,
    MN_L2B_BITS = MN_MAX_PES - MN_L2B_PES,
};

/* The PEs whose number has `value` in these `bits`. */
typedef struct MnPeSet {
    int bits, value;
} MnPeSet;

static inline int mn_lowest_bit(int bits) {
    return bits & -bits;
}

/* How many values these bits can take. */
static inline int mn_value_count(int bits) {
    return 1 << __builtin_popcount((unsigned)bits);
}

/* The number that these bits of `pe` spell. */
static inline int mn_coordinate(int pe, int bits) {
    int coordinate = 0;
    for (int weight = 1; bits; bits &= bits - 1, weight *= 2)
        coordinate += pe & mn_lowest_bit(bits) ? weight : 0;
    return coordinate;
}

/* The reverse. */
static inline int mn_pe_at(int coordinate, int bits) {
    int pe = 0;
    for (; bits; bits &= bits - 1, coordinate /= 2)
        pe += coordinate % 2 ? mn_lowest_bit(bits) : 0;
    return pe;
}

/* The bits that the numbers of the first `count` PEs need. */
static inline int mn_bits_of_first(int count) {
    int bits = 0;
    while (bits + 1 < count)
        bits = 2 * bits + 1;
    return bits;
}

#endif
