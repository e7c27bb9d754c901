/* A simulated machine for blocks of code to run on. Any line that breaks its rules fails the test. */
#ifndef ACCC_TESTS_MNCORE_CODE_RIG_H
#define ACCC_TESTS_MNCORE_CODE_RIG_H

#include "backends/mncore/code/block.h"
#include "simulators/mncore/mncore.h"

/* Every L1B has the same data, and within one these PEs have their own. */
enum { RIG_PES = 16, RIG_LANES = RIG_PES * MN_CYCLES };

typedef struct Rig {
    Mncore *machine;
    MnStream *stream;
    MnCodeCache *cache;
    Arena arena;
    FILE *dumps;
    uint64_t random;
} Rig;

Rig *rig_open(void);
void rig_close(Rig *rig);

/* `count` long words of each PE, as [long word][PE]. */
void rig_write(Rig *rig, MnBank bank, int address, int count, const MnCell *cells);
void rig_read(Rig *rig, MnBank bank, int address, int count, MnCell *cells);

/* The operands of a block that rig_apply runs are read from rig_input(0), 1 and 2. */
MnValue rig_input(MnBlock *block, IrTypeKind type, int number);
/* Stores the result and compiles the block. */
const MnCode *rig_compile(Rig *rig, MnBlock *block, MnValue result);
void rig_apply(Rig *rig, const MnCode *code, const MnCell *invariants, MnCell inputs[][RIG_LANES], int count,
               MnCell *results);

uint64_t rig_random(Rig *rig);
int rig_random_below(Rig *rig, int bound);
/* Of any size, and often at an edge of its type. A real is finite, and normal or zero. */
MnCell rig_random_cell(Rig *rig, IrTypeKind type);

#endif
