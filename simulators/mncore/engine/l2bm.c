/* Transfers between L2BM and the L1BMs, between L1BMs, and into the DAR. */
#include "simulators/mncore/engine/reduce.h"
#include "simulators/mncore/engine/units.h"

#include <string.h>

/* One cycle of a transfer, in one L2B. */
typedef struct Beat {
    const Expression *transfer;
    int l2b;
    uint32_t from, to;
} Beat;

static uint64_t *l1bm_of(const Engine *engine, const Beat *beat, int l1b, uint32_t address) {
    return l1bm_at(engine, beat->l2b * L2B_L1BS + l1b, address);
}

/* Sizes that the compiler can see make these a few instructions. */
static void copy_share(Opcode opcode, uint64_t *to, const uint64_t *from) {
    if (opcode == OP_L2BMD)
        memcpy(to, from, RUN / 2 * sizeof *to);
    else
        memcpy(to, from, RUN * sizeof *to);
}

static int share_offset(Opcode opcode, int l1b) {
    return opcode == OP_L2BMD ? l1b * (RUN / 2) : opcode == OP_L2BMB2 ? l1b / 2 * RUN : 0;
}

static void copy(Engine *engine, const Beat *beat) {
    const Expression *transfer = beat->transfer;
    bool down = transfer->operands[0].place == PLACE_L2BM;
    uint64_t *l2bm = l2bm_at(engine, beat->l2b, down ? beat->from : beat->to);
    for (int l1b = 0; l1b < L2B_L1BS; l1b++) {
        uint64_t *share = l2bm + share_offset(transfer->opcode, l1b);
        uint64_t *l1bm = l1bm_of(engine, beat, l1b, down ? beat->to : beat->from);
        if (transfer->l1bs >> l1b & 1)
            copy_share(transfer->opcode, down ? l1bm : share, down ? share : l1bm);
    }
}

static void multicast(Engine *engine, const Beat *beat) {
    const Expression *transfer = beat->transfer;
    unsigned fixed_bits = __builtin_ctz(transfer->l1bs);
    for (int l1b = 0; l1b < L2B_L1BS; l1b++)
        if (transfer_receivers(transfer) >> l1b & 1)
            copy_share(OP_L2BMI, l1bm_of(engine, beat, l1b, beat->to),
                       l1bm_of(engine, beat, fixed_bits | (l1b & transfer->free_bits), beat->from));
}

static void reduce(Engine *engine, const Beat *beat) {
    const Expression *transfer = beat->transfer;
    Reduction reduction = {transfer->reducer, type_bits(transfer->type), ROUND_TO_NEAREST};
    int members = transfer->opcode == OP_L2BMB2 ? 2 : L2B_L1BS;
    for (int first = 0; first < L2B_L1BS; first += members) {
        const uint64_t *sources[L2B_L1BS];
        int count = 0;
        for (int l1b = first; l1b < first + members; l1b++)
            if (transfer->l1bs >> l1b & 1)
                sources[count++] = l1bm_of(engine, beat, l1b, beat->from);
        uint64_t *sums = l2bm_at(engine, beat->l2b, beat->to + share_offset(transfer->opcode, first));
        reduce_stage(reduction, sources, count, sums);
    }
}

static void fill_dar_buffer(Engine *engine, const Expression *transfer) {
    const Operand *source = &transfer->operands[0];
    for (int group = 0; group < GROUPS; group++)
        for (int i = 0; i < DAR_BUFFER_ENTRIES; i++) {
            int l2b = group * engine->shape->group_l2bs + source->l2b;
            engine->dar.buffer[group][i] = element_of(*l2bm_at(engine, l2b, source->address[0] + i / 2), i % 2, 32);
        }
    engine->dar.next_entry = transfer->operands[1].address[0];
    engine->dar.next_buffered = 0;
}

void dar_write(Engine *engine) {
    Dar *dar = &engine->dar;
    for (int cycle = 0; cycle < CYCLES; cycle++, dar->next_entry++, dar->next_buffered++)
        for (int group = 0; group < GROUPS; group++)
            dar->entries[group][dar->next_entry % DAR_ENTRIES] =
                dar->buffer[group][dar->next_buffered % DAR_BUFFER_ENTRIES];
}

void l2bm_transfer(Engine *engine, const Expression *transfer) {
    if (transfer->opcode == OP_L2BMDARS) {
        fill_dar_buffer(engine, transfer);
        return;
    }
    const Operand *from = &transfer->operands[0], *to = &transfer->operands[1];
    int from_stride = transfer_stride(transfer, from), to_stride = transfer_stride(transfer, to);
    for (int l2b = 0; l2b < shape_l2bs(engine->shape); l2b++)
        for (int cycle = 0; cycle < CYCLES; cycle++) {
            Beat beat = {transfer, l2b, from->address[0] + cycle * from_stride, to->address[0] + cycle * to_stride};
            (transfer->reducer ? reduce : transfer->opcode == OP_L2BMI ? multicast : copy)(engine, &beat);
        }
}
