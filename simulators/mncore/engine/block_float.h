/* Block floating point, which matrix mode multiplies: the numbers of a block have one exponent, and no hidden bit. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_BLOCK_FLOAT_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_BLOCK_FLOAT_H

#include "simulators/mncore/assembly/statement.h"
#include "simulators/mncore/engine/lanes.h"
#include "simulators/mncore/engine/rows.h"

enum {
    MAX_BLOCK = 16,
    BLOCK_EXTENSION = 6, /* A half with an exponent of 0 in its block counts this many binades lower. */
};

/* A block is spread over the four PEs of a MAB. A long word of singles has parts of two. */
typedef struct Block {
    int exponent; /* The largest. */
    Fields numbers[MAX_BLOCK];
} Block;

PER_LANE int block_size(char type) {
    return MAB_PES * (type == 'f' ? 1 : 64 / type_bits(type));
}

/* `pes` has a long word for each PE. `which` is 0, or 1 for the second block of singles. */
PER_LANE void block_load(Block *block, char type, const uint64_t pes[MAB_PES], int which) {
    Format format = format_of(type_bits(type));
    int in_pe = block_size(type) / MAB_PES;
    block->exponent = 0;
    for (int pe = 0; pe < MAB_PES; pe++)
        for (int i = 0; i < in_pe; i++) {
            Fields number = number_fields(element_of(pes[pe], which + i, format.bits), format);
            block->numbers[pe * in_pe + i] = number;
            block->exponent = number.exponent > block->exponent ? number.exponent : block->exponent;
        }
}

/* `bfn` and `bfe`. */
Bus block_float(Rows *rows, const Expression *expression, Bus input);

#endif
