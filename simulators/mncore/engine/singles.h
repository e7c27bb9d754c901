/* Singles in the loops over an L1B. Where both words of a long word get the same treatment, their order is of no
 * concern. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_SINGLES_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_SINGLES_H

#include "simulators/mncore/engine/lanes.h"

enum { L1B_WORDS = 2 * L1B_PES };

#define SINGLE_SIGN 0x80000000U
#define SINGLE_INFINITY 0x7f800000U

typedef uint32_t __attribute__((may_alias)) Word;

PER_LANE float as_single(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

PER_LANE uint32_t word_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

PER_LANE uint32_t word_if(bool condition) {
    return -(uint32_t)condition;
}

#endif
