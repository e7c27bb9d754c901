/* Transfers between L1BM and the PEs. They go through a packet: a row whose first lanes are the long words of one
 * cycle, in L1BM's order. The turnaround register holds packets. */
#include "simulators/mncore/engine/conversions.h"
#include "simulators/mncore/engine/lanes.h"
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

void l1bm_read(Engine *engine, const Expression *transfer, Bus values[CYCLES]) {
    const Operand *source = l1bm_operand(transfer);
    int stride = transfer_stride(transfer, source), span = transfer_span(transfer, source);
    bool in_order = transfer->opcode == OP_L1BMD && transfer->rotation == 0;
    uint8_t high[L1B_PES], low[L1B_PES];
    for (int pe = 0; !in_order && pe < L1B_PES; pe++) {
        high[pe] = packet_lane(transfer, source->words / 2, pe);
        low[pe] = high[pe] + MAB_PES;
    }
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        Row *packet = source->place == PLACE_TURNAROUND
                          ? row_hold(&engine->rows, engine->pes.turnaround[cycle])
                          : load_packet(engine, source->address[0] + cycle * stride, span);
        values[cycle] = (Bus){in_order ? packet : row_shuffled(&engine->rows, packet, high),
                              source->words == 4 ? row_shuffled(&engine->rows, packet, low) : NULL};
    }
}

typedef struct Gathering {
    const Expression *transfer;
    Reduction reduction; /* Of the last stage. */
    int cycle;
} Gathering;

/* One sends for the L1B, or one for each quad. */
static int senders(const Expression *transfer) {
    return transfer->opcode == OP_L1BMM4 ? L1B_QUADS : 1;
}

/* Is copied in one piece, since the processor is slow to read at once what it has just written in parts. */
typedef uint64_t __attribute__((vector_size(MAB_PES * sizeof(uint64_t)), may_alias)) Mab;

/* Reduces four groups of four MABs, which are the lanes of an L1B, to four. */
PER_LANE void reduce_quads(Reduction reduction, const uint64_t *mabs, uint64_t out[RUN]) {
    _Alignas(64) uint64_t members[QUAD][RUN];
    FOR_UNROLLED (quad, L1B_QUADS)
        FOR_UNROLLED (i, QUAD)
            *(Mab *)&members[i][quad * MAB_PES] = *(const Mab *)&mabs[quad * QUAD_PES + i * MAB_PES];
    reduce_stage(reduction, (const uint64_t *[]){members[0], members[1], members[2], members[3]}, QUAD, out);
}

/* Takes a row for each cycle. The result has the senders of one cycle after those of another, in the place of MABs. */
KERNEL(reduce_mabs) {
    const Gathering *gathering = context;
    bool two_stages = senders(gathering->transfer) == 1;
    Reduction first = gathering->reduction;
    _Alignas(64) uint64_t quads[L1B_PES];
    first.rounding = two_stages ? ROUND_TO_NEAREST : first.rounding;
    for (int cycle = 0; cycle < CYCLES; cycle++)
        reduce_quads(first, in[cycle], (two_stages ? quads : out[0]) + cycle * RUN);
    if (two_stages) {
        memset(out[0], 0, sizeof quads);
        reduce_quads(gathering->reduction, quads, out[0]);
    }
}

/* Halves are added as singles. */
static Bus reduced(Rows *rows, const Expression *transfer, const Bus values[CYCLES]) {
    bool as_singles = transfer->type == 'h' && transfer->reducer == REDUCE_FADD;
    bool narrows = as_singles || transfer->narrows;
    Row *high[CYCLES], *low[CYCLES];
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        Bus value = as_singles ? bus_widened(rows, values[cycle].high, 16) : values[cycle];
        high[cycle] = value.high;
        low[cycle] = value.low;
    }
    Reduction reduction = {transfer->reducer, as_singles ? 32 : type_bits(transfer->type),
                           narrows ? ROUND_TO_ODD : ROUND_TO_NEAREST};
    Gathering gathering = {.transfer = transfer, .reduction = reduction};
    Bus result = {row_map(rows, reduce_mabs, &gathering, high, CYCLES), NULL};
    if (narrows || l1bm_operand(transfer)->words == 4)
        result.low = row_map(rows, reduce_mabs, &gathering, low, CYCLES);
    return narrows ? (Bus){bus_narrowed(rows, result, 32), NULL} : result;
}

KERNEL(pack) {
    const Gathering *gathering = context;
    const Expression *transfer = gathering->transfer;
    int long_words = l1bm_operand(transfer)->words / 2;
    FOR_UNROLLED (mab, L1B_MABS)
        ((Mab *)out[0])[mab] = (Mab){0};
    for (int sender = 0; sender < senders(transfer); sender++) {
        int mab = transfer->reducer ? gathering->cycle * senders(transfer) + sender : sender * QUAD + transfer->mab;
        for (int i = 0; i < long_words; i++)
            memcpy(out[0] + packet_lane(transfer, long_words, sender * QUAD_PES) + i * MAB_PES, in[i] + mab * MAB_PES,
                   MAB_PES * sizeof(uint64_t));
    }
}

static void store_packet(Engine *engine, const Expression *transfer, int cycle, const Row *packet) {
    const Operand *target = l1bm_operand(transfer);
    int stride = transfer_stride(transfer, target), wrapped = transfer->rotation * MAB_PES;
    for (int l1b = 0; l1b < engine->rows.l1bs; l1b++) {
        uint64_t *stored = l1bm_at(engine, l1b, target->address[0] + cycle * stride);
        const uint64_t *lanes = row_lanes(packet, l1b);
        if (stride == MAB_PES) /* A size that the compiler can see saves a call. */
            memcpy(stored, lanes, MAB_PES * sizeof *lanes);
        else
            memcpy(stored + wrapped, lanes, (stride - wrapped) * sizeof *lanes);
        if (wrapped)
            memcpy(stored, lanes + stride - wrapped, wrapped * sizeof *lanes);
    }
}

void l1bm_write(Engine *engine, const Expression *transfer, const Bus values[CYCLES], bool fills_turnaround) {
    Bus reductions = transfer->reducer ? reduced(&engine->rows, transfer, values) : (Bus){0};
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        Bus value = transfer->reducer ? reductions : values[cycle];
        Gathering gathering = {.transfer = transfer, .cycle = cycle};
        Row *packet =
            transfer->opcode == OP_L1BMD ? value.high : ROW_MAP(&engine->rows, pack, &gathering, value.high, value.low);
        if (fills_turnaround)
            row_store(&engine->rows, &engine->pes.turnaround[cycle], packet);
        if (l1bm_operand(transfer)->place == PLACE_L1BM)
            store_packet(engine, transfer, cycle, packet);
    }
}
