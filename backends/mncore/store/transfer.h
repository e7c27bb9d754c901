/* Moves slots between the PEs and the host or DRAM, through L1BM and L2BM. What several PEs share is broadcast as low
 * in the tree as it can be, and units that take no part are left out, so small and replicated data take few lines. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_TRANSFER_H
#define ACCC_BACKENDS_MNCORE_STORE_TRANSFER_H

#include "backends/mncore/cell.h"
#include "backends/mncore/store/assembly.h"

/* What a transfer to some PEs leaves in the slots of the others. */
typedef enum MnOthers { MN_OTHERS_ANYTHING, MN_OTHERS_KEPT, MN_OTHERS_ZEROED } MnOthers;

typedef struct MnSpread {
    MnPeSet pes;
    int distinct; /* The bits that their data depends on. None is among `pes.bits`. */
    MnOthers others;
} MnSpread;

/* The host's side of a transfer: it gives or takes the cells of some slots of one PE. Of the PEs that have the same
 * data, it hears only of the first. */
typedef struct MnHostSide {
    void (*visit)(void *context, int pe, int first_slot, int count, MnCell *cells);
    void *context;
} MnHostSide;

void mn_scatter(MnStream *stream, MnSpread spread, MnSlots slots, MnHostSide host);
void mn_gather(MnStream *stream, MnSpread spread, MnSlots slots, MnHostSide host);
void mn_clear_slots(MnStream *stream, MnSlots slots);

/* The parts of a gather, for slots that fit L2BM at once. The distinct L2Bs count as lying one after the other. */
int mn_size_in_l2bm(MnSpread spread, int slot_count);
void mn_raise_to_l2bm(MnStream *stream, MnSpread spread, MnSlots slots);
void mn_find_when_gathered(MnSpread spread, int pe, int slot_count, int *addresses);

/* The data lies at the same address in the DRAM of each group, and takes mn_size_in_dram long words there. */
void mn_write_dram(MnStream *stream, MnSpread spread, MnSlots slots, int64_t address);
void mn_read_dram(MnStream *stream, MnSpread spread, MnSlots slots, int64_t address);
int64_t mn_size_in_dram(const MnStream *stream, MnSpread spread, int slot_count);

#endif
