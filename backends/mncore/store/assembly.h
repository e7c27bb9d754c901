/* The pieces of assembly that all data movement is written with. A *quad* is four slots, one for each cycle. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_ASSEMBLY_H
#define ACCC_BACKENDS_MNCORE_STORE_ASSEMBLY_H

#include "backends/mncore/store/pe_set.h"

/* In long words. */
enum {
    MN_L1BM_SIZE = 8192,
    MN_L2BM_SIZE = 32768,
    MN_DRAM_SIZE = 1 << 29, /* Of a group. */
    MN_ROW = 64,            /* What l2bm and l2bmb move in a step. */
    MN_L2B_L1BS = MN_L2B_PES / MN_L1B_PES
};

/* Addresses in one LM. */
typedef struct MnSlots {
    MnBank bank;
    const int *addresses;
    int count;
} MnSlots;

typedef struct MnOperand {
    char text[48];
} MnOperand;

static inline int mn_quad_count(int slot_count) {
    return (slot_count + MN_CYCLES - 1) / MN_CYCLES;
}

/* Up to `count` of them, from `first` on. */
MnSlots mn_some_slots(MnSlots slots, int first, int count);

/* Cycles after the last slot go to the top of the LM, which is free between blocks of code. */
MnOperand mn_lm_quad(MnSlots slots, int quad);

/* `$lc` with its group and L2B, for the L2B that holds this PE. */
MnOperand mn_l2bm_of(const MnStream *stream, int pe, int address);
int mn_group_of(const MnStream *stream, int pe);

/* Puts each PE's number in a register at the top of GRF1, for mn_select_pes. */
void mn_number_pes(MnStream *stream);
/* Makes a mask that lets only these PEs through, and returns the suffix that applies it. */
const char *mn_select_pes(MnStream *stream, MnPeSet pes);

/* Moves the first `size` long words of all eight L1BMs to or from their L2BM, where they lie interleaved. */
void mn_gather_l1bms(MnStream *stream, int l1bm_address, int l2bm_address, int size);
void mn_deal_to_l1bms(MnStream *stream, int l2bm_address, int l1bm_address, int size);
/* Where a long word of an L1B lies among those. */
int mn_interleaved_address(int l1b, int address);

/* The same for one L1B, and for each that agrees with `l1b` outside `free_bits`. */
void mn_fetch_from_l1bm(MnStream *stream, int l1b, int l1bm_address, int l2bm_address, int size);
void mn_send_to_l1bms(MnStream *stream, int l1b, int free_bits, int l2bm_address, int l1bm_address, int size);

void mn_wait_for(MnStream *stream, int tag);

#endif
