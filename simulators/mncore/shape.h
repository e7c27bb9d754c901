/* The sizes of the machine. A word has 32 bits and a long word 64; a step has four cycles. */
#ifndef ACCC_SIMULATORS_MNCORE_SHAPE_H
#define ACCC_SIMULATORS_MNCORE_SHAPE_H

#include <stdbool.h>

enum {
    CYCLES = 4,
    ALL_CYCLES = (1 << CYCLES) - 1,

    GROUPS = 4,
    MAX_L2BS = 16,
    L2B_L1BS = 8,
    ALL_L1BS = (1 << L2B_L1BS) - 1,
    L1B_MABS = 16,
    MAB_PES = 4,
    L1B_PES = L1B_MABS * MAB_PES,

    GRF_WORDS = 512,
    LM_WORDS = 4096,
    T_WORDS = 4 * CYCLES,
    L1BM_LONG_WORDS = 1 << 13,
    L2BM_LONG_WORDS = 1 << 15,
    PDM_LONG_WORDS = 1 << 19,
    DRAM_LONG_WORDS = 1 << 29,
    DAR_ENTRIES = 1024,
    MATRIX_ROWS = 16,

    MASK_ENTRIES = 32,
    FIRST_FIXED_MASK = 16,
    TAGS = 64,
};

/* What differs from one machine to the next. */
typedef struct Shape {
    int group_l2bs;
    bool flat;
} Shape;

static inline Shape shape_of_generation(int generation, bool flat) {
    return (Shape){.group_l2bs = generation == 1 ? 4 : 2, .flat = flat};
}

static inline int shape_l2bs(const Shape *shape) {
    return GROUPS * shape->group_l2bs;
}

#endif
