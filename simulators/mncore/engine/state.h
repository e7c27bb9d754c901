/* What the engine's files share. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_STATE_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_STATE_H

#include "simulators/mncore/engine/engine.h"
#include "simulators/mncore/engine/rows.h"

enum { DRAM_PAGE = 1 << 15, DAR_BUFFER_ENTRIES = 512 };

/* Nothing but rows. A row of a mask is all ones in each half word that it lets through. */
typedef struct PeState {
    Row *grf[2][GRF_WORDS / 2], *lm[2][LM_WORDS / 2], *t[T_WORDS / 2], *base[2];
    Row *masks[FIRST_FIXED_MASK][CYCLES];
    Row *matrices[2][MATRIX_ROWS];
    Bus forwarded[FORWARDING_UNITS][CYCLES];
    Row *turnaround[CYCLES];
    Row *ones;
} PeState;

typedef struct Dar {
    uint32_t entries[GROUPS][DAR_ENTRIES], buffer[GROUPS][DAR_BUFFER_ENTRIES];
    uint32_t next_entry, next_buffered;
} Dar;

struct Engine {
    const Shape *shape;
    size_t mapped_bytes;
    Rows rows;
    PeState pes;
    uint64_t *l1bm, *l2bm, *pdm;
    Dar dar;
    uint64_t *dram_pages[GROUPS][DRAM_LONG_WORDS / DRAM_PAGE];
    bool has_dram_pages;
    const Operand *unfit_factor; /* Of this step's matrix product, if it is not in block floating point. */
};

/* What a unit puts out in one cycle. */
typedef struct Result {
    Bus value;
    Row *flags; /* Only if the expression writes a mask. */
} Result;

/* The memories above the PEs. Addresses wrap. A pointer reaches to the next multiple of 64 long words at least.
 *
 * L1BMs are interleaved, since they are always used at the same address. */
static inline uint64_t *l1bm_at(const Engine *engine, int l1b, uint32_t address) {
    address %= L1BM_LONG_WORDS;
    return engine->l1bm + (address / L1B_PES * engine->rows.l1bs + l1b) * L1B_PES + address % L1B_PES;
}

static inline uint64_t *l2bm_at(const Engine *engine, int l2b, uint32_t address) {
    return engine->l2bm + l2b * L2BM_LONG_WORDS + address % L2BM_LONG_WORDS;
}

/* For any of the four kinds. `owner` numbers the L1Bs, the L2Bs or the groups of the machine. */
const uint64_t *memory_to_read(const Engine *engine, Place place, int owner, uint32_t address);
/* Returns NULL without memory. */
uint64_t *memory_to_write(Engine *engine, Place place, int owner, uint32_t address);

#endif
