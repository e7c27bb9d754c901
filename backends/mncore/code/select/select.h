/* Turns the operations of a block into the machine's instructions. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SELECT_SELECT_H
#define ACCC_BACKENDS_MNCORE_CODE_SELECT_SELECT_H

#include "backends/mncore/code/graph.h"
#include "backends/mncore/code/operations.h"

PeGraph *pe_select(Arena *arena, const MnBlock *block);

#endif
