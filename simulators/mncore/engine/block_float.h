/* Block floating point, which matrix mode multiplies: the numbers of a block have one exponent, and no hidden bit. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_BLOCK_FLOAT_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_BLOCK_FLOAT_H

#include "simulators/mncore/assembly/statement.h"
#include "simulators/mncore/engine/rows.h"
#include "simulators/mncore/numbers.h"

enum { MAX_BLOCK = 16 };

/* A block is spread over the four PEs of a MAB. A long word of singles has parts of two. */
typedef struct Block {
    int count;
    int exponent; /* The largest. */
    Fields numbers[MAX_BLOCK];
} Block;

/* `pes` has a long word for each PE. `which` is 0, or 1 for the second block of singles. */
void block_load(Block *block, char type, const uint64_t pes[MAB_PES], int which);

/* The sum of the products, plus `addend`, in the type's format for sums. */
uint64_t block_multiply_add(char type, const Block *a, const Block *b, uint64_t addend, Rounding rounding);

/* `bfn` and `bfe`. */
Bus block_float(Rows *rows, const Expression *expression, Bus input);

#endif
