/* The PEs' reads and writes of their own memories. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_PE_MEMORY_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_PE_MEMORY_H

#include "simulators/mncore/engine/state.h"

/* Where an operand is in one cycle. Addresses count words, and are aligned and in range. */
typedef struct Location {
    Row **memory;
    int words;
    uint32_t address;
    Row *offsets; /* If the PEs differ, what each adds to the address before it is aligned and wrapped. */
} Location;

/* For GRF, LM, T or a base register. */
Row **pe_memory(Engine *engine, Place place);
Location pe_locate(Engine *engine, const Operand *operand, int cycle);

Bus pe_read(Engine *engine, const Location *location);

/* Changes only the bits that are set in `mask`. */
void pe_write(Engine *engine, const Location *location, Bus value, Bus mask);

/* The flags that a mask has in a cycle, and the bits of the data path that they let through. */
Row *pe_mask_flags(Engine *engine, Mask mask, int cycle);
Bus pe_mask_bits(Engine *engine, Mask mask, int cycle);

/* `row` where the mask is set, and 0 elsewhere. */
Row *pe_masked(Engine *engine, Row *row, Row *mask);

#endif
