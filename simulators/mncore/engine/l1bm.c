/* Transfers between L1BM and the PEs. They go through a packet: a row whose first lanes are the long words of one
 * cycle, in L1BM's order. The turnaround register holds packets. */
#include "simulators/mncore/engine/conversions.h"
#include "simulators/mncore/engine/reduce.h"
#include "simulators/mncore/engine/units.h"

#include <string.h>

enum { QUAD = 4, QUAD_PES = QUAD * MAB_PES, L1B_QUADS = L1B_MABS / QUAD };

/* Where a PE's high long word is in the packet. Its low one is MAB_PES further on. */
static int packet_lane(const Expression *transfer, int long_words, int pe) {
    switch (transfer->opcode) {
    case OP_L1BMP:
        return 0;
    case OP_L1BMM:
        return pe % MAB_PES;
    case OP_L1BMM4:
        return pe / QUAD_PES * MAB_PES * long_words + pe % MAB_PES;
    default:
        return (pe + L1B_PES - transfer->rotation * MAB_PES) % L1B_PES;
    }
}

static Row *load_packet(Engine *engine, uint32_t address, int long_words) {
    size_t bytes = long_words * sizeof(uint64_t);
    int length = engine->rows.l1bs;
    const uint64_t *last = l1bm_at(engine, length - 1, address);
    while (length > 1 && *l1bm_at(engine, length - 2, address) == *last &&
           (long_words == 1 || memcmp(l1bm_at(engine, length - 2, address), last, bytes) == 0))
        length--;
    Row *packet = row_begin(&engine->rows, length);
    for (int l1b = 0; l1b < length; l1b++) {
        memcpy(packet->lanes[l1b], l1bm_at(engine, l1b, address), bytes);
        memset(packet->lanes[l1b] + long_words, 0, sizeof packet->lanes[l1b] - bytes);
    }
    return row_finish(packet);
}

Bus l1bm_read(Engine *engine, const Expression *transfer, int cycle) {
    const Operand *source = l1bm_operand(transfer);
    uint32_t address = source->address[0] + cycle * transfer_stride(transfer, source);
    Row *packet = source->place == PLACE_TURNAROUND ? row_hold(&engine->rows, engine->pes.turnaround[cycle])
                                                    : load_packet(engine, address, transfer_span(transfer, source));
    if (transfer->opcode == OP_L1BMD && transfer->rotation == 0)
        return (Bus){packet, NULL};
    Row *received[2] = {NULL};
    for (int i = 0; i < source->words / 2; i++) {
        uint8_t from[L1B_PES];
        for (int pe = 0; pe < L1B_PES; pe++)
            from[pe] = packet_lane(transfer, source->words / 2, pe) + i * MAB_PES;
        received[i] = row_shuffled(&engine->rows, packet, from);
    }
    return (Bus){received[0], received[1]};
}

typedef struct Gathering {
    const Expression *transfer;
    Reduction reduction; /* Of the last stage. */
} Gathering;

/* The first MAB_PES lanes of the result are for the L1B, or the first 4 * MAB_PES for its four quads of MABs. */
static void reduce_mabs(const void *context, const uint64_t *const in[], uint64_t *const out[]) {
    const Gathering *gathering = context;
    bool one_stage = gathering->transfer->opcode == OP_L1BMM4;
    uint64_t members[QUAD][RUN], quads[RUN];
    for (int mab = 0; mab < L1B_MABS; mab++)
        memcpy(&members[mab % QUAD][mab / QUAD * MAB_PES], &in[0][mab * MAB_PES], MAB_PES * sizeof(uint64_t));
    memset(out[0], 0, L1B_PES * sizeof(uint64_t));
    Reduction first = gathering->reduction;
    first.rounding = one_stage ? first.rounding : ROUND_TO_NEAREST;
    reduce_stage(first, (const uint64_t *[]){members[0], members[1], members[2], members[3]}, QUAD,
                 one_stage ? out[0] : quads, RUN);
    if (!one_stage)
        reduce_stage(gathering->reduction,
                     (const uint64_t *[]){quads, quads + MAB_PES, quads + 2 * MAB_PES, quads + 3 * MAB_PES}, L1B_QUADS,
                     out[0], MAB_PES);
}

/* Halves are added as singles. */
static Bus reduced(Rows *rows, const Expression *transfer, Bus value) {
    bool as_singles = transfer->type == 'h' && transfer->reducer == REDUCE_FADD;
    bool narrows = as_singles || transfer->narrows;
    if (as_singles)
        value = bus_widened(rows, value.high, 16);
    Gathering gathering = {
        transfer,
        {transfer->reducer, as_singles ? 32 : type_bits(transfer->type), narrows ? ROUND_TO_ODD : ROUND_TO_NEAREST}};
    value.high = ROW_MAP(rows, reduce_mabs, &gathering, value.high);
    value.low =
        narrows || l1bm_operand(transfer)->words == 4 ? ROW_MAP(rows, reduce_mabs, &gathering, value.low) : NULL;
    return narrows ? (Bus){bus_narrowed(rows, value, 32), NULL} : value;
}

/* Takes the long words of one MAB, or of one from each quad. */
static void pack(const void *context, const uint64_t *const in[], uint64_t *const out[]) {
    const Expression *transfer = context;
    int long_words = l1bm_operand(transfer)->words / 2;
    memset(out[0], 0, L1B_PES * sizeof(uint64_t));
    for (int quad = 0; quad < (transfer->opcode == OP_L1BMM4 ? L1B_QUADS : 1); quad++) {
        int mab = transfer->reducer ? quad : quad * QUAD + transfer->mab;
        for (int i = 0; i < long_words; i++)
            memcpy(out[0] + packet_lane(transfer, long_words, quad * QUAD_PES) + i * MAB_PES, in[i] + mab * MAB_PES,
                   MAB_PES * sizeof(uint64_t));
    }
}

void l1bm_write(Engine *engine, const Expression *transfer, int cycle, Bus value, bool fills_turnaround) {
    if (transfer->reducer)
        value = reduced(&engine->rows, transfer, value);
    Row *packet =
        transfer->opcode == OP_L1BMD ? value.high : ROW_MAP(&engine->rows, pack, transfer, value.high, value.low);
    if (fills_turnaround)
        row_store(&engine->rows, &engine->pes.turnaround[cycle], packet);
    const Operand *target = l1bm_operand(transfer);
    int stride = transfer_stride(transfer, target), wrapped = transfer->rotation * MAB_PES;
    for (int l1b = 0; target->place == PLACE_L1BM && l1b < engine->rows.l1bs; l1b++) {
        uint64_t *stored = l1bm_at(engine, l1b, target->address[0] + cycle * stride);
        const uint64_t *lanes = row_lanes(packet, l1b);
        memcpy(stored + wrapped, lanes, (stride - wrapped) * sizeof *lanes);
        memcpy(stored, lanes + stride - wrapped, wrapped * sizeof *lanes);
    }
}
