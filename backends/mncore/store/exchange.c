/* Going to the next PE adds 1 to a coordinate, and the level that the carry reaches is the one that the data must
 * cross. Each level in turn, from the lowest, writes the halos of all the PEs that the levels below it could not serve:
 *
 *     within a MAB    msl, msr
 *     within an L1B   l1bmd up, and down with a rotation
 *     within an L2B   l2bmi, once for each bit of the L1B's number that the carry can stop at
 *     between L2Bs    l2bm@b, an MV to the group's PDM, an MV to the other L2BM, and l2bmb@b
 *
 * Only the last MAB along the axis has anything to send out of its L1B. So before the two upper levels, which are slow,
 * a face is *folded*: its quads are dealt to the other MABs, whose places in a row of L1BM would go empty. */
#include "backends/mncore/store/exchange.h"

#include <stdio.h>

enum {
    L1B_MABS = MN_L1B_PES / MN_MAB_PES,
    ALL_L1BS = MN_L2B_L1BS - 1,
    QUAD_IN_L1BM = MN_CYCLES * MN_ROW,
    OUTBOX = 0,
    INBOX = MN_L1BM_SIZE / 2,
    BATCH_SLOTS = INBOX / MN_ROW,
    L2BM_SHARE = MN_L2BM_SIZE / MN_DIRECTION_COUNT,
    FEWEST_FOLDED_QUADS = 2, /* With fewer, the masks cost more than the folding saves. */
    FIRST_TAG = 2,
};

/* One direction along an axis. */
typedef struct Shift {
    MnStream *stream;
    int direction;
    int pe_bits, mab_bits, l1b_bits, l2b_bits, idle_bits;
} Shift;

/* The slots that pass through L1BM together. */
typedef struct Batch {
    MnFace face;
    int quad_count;
    int fold_count, fold_quads;
    int row_count; /* That leave the L1B. */
} Batch;

static int sign_of(const Shift *shift) {
    return shift->direction == MN_TO_NEXT ? 1 : -1;
}

/* The PEs that receive from across the end of these low bits of the coordinate, and those that send to them. */
static MnPeSet receivers_beyond(const Shift *shift, int bits) {
    return (MnPeSet){bits, shift->direction == MN_TO_NEXT ? 0 : bits};
}

static int senders_beyond(const Shift *shift, int bits) {
    return bits ^ receivers_beyond(shift, bits).value;
}

static int count_folds(int mab_bits, int quad_count) {
    int count = mn_value_count(mab_bits);
    while (count > 1 && count * FEWEST_FOLDED_QUADS > quad_count)
        count /= 2;
    return count;
}

static int sending_l1b_count(int l1b_bits) {
    return MN_L2B_L1BS / mn_value_count(l1b_bits);
}

static Batch batch_at(const Shift *shift, MnFace face, int first) {
    bool fills_l2bm = shift->l2b_bits && !shift->l1b_bits;
    int most = fills_l2bm ? L2BM_SHARE / MN_L2B_PES : BATCH_SLOTS;
    Batch batch = {.face = {mn_some_slots(face.from, first, most), mn_some_slots(face.to, first, most)}};
    batch.quad_count = mn_quad_count(batch.face.from.count);
    batch.fold_count = count_folds(shift->mab_bits, batch.quad_count);
    batch.fold_quads = (batch.quad_count + batch.fold_count - 1) / batch.fold_count;
    batch.row_count = batch.fold_count > 1 ? batch.fold_quads * MN_CYCLES : batch.face.from.count;
    return batch;
}

static int size_in_l2bm(const Shift *shift, const Batch *batch) {
    return shift->l2b_bits ? batch->row_count * MN_ROW * sending_l1b_count(shift->l1b_bits) : 0;
}

static MnOperand grf_quad(char letter, int quad) {
    MnOperand operand;
    snprintf(operand.text, sizeof operand.text, "$l%c%dv", letter, 2 * MN_CYCLES * quad);
    return operand;
}

/* Leaves in GRF0 the face of the PE that is `distance` places before, cyclically in the MAB. */
static void rotate_in_mab(MnStream *stream, const Batch *batch, int distance) {
    bool is_opposite = (distance & MN_PE_BITS) == 2;
    mn_stream_settle(stream);
    for (int quad = 0; quad < batch->quad_count; quad++) {
        MnOperand from = mn_lm_quad(batch->face.from, quad);
        if (is_opposite)
            mn_stream_printf(stream, 1, "msl %s $nowrite", from.text);
        mn_stream_printf(stream, 1, "%s %s %s", (distance & MN_PE_BITS) == MN_PE_BITS ? "msr" : "msl",
                         is_opposite ? "$aluf" : from.text, grf_quad('r', quad).text);
    }
}

static void cross_pes(const Shift *shift, const Batch *batch) {
    rotate_in_mab(shift->stream, batch, sign_of(shift) * mn_lowest_bit(shift->pe_bits));
    mn_stream_idle(shift->stream, 1);
    for (int quad = 0; quad < batch->quad_count; quad++)
        mn_stream_printf(shift->stream, 1, "lpassa %s %s", grf_quad('r', quad).text,
                         mn_lm_quad(batch->face.to, quad).text);
}

/* In L1BM each value has the place in its MAB of the PE that will get it. */
static void fill_outbox(const Shift *shift, const Batch *batch) {
    /* For the other bits, the way round the end of the MAB is the rotation that cross_pes has made. */
    if (shift->pe_bits == 1)
        rotate_in_mab(shift->stream, batch, -sign_of(shift));
    mn_stream_settle(shift->stream);
    for (int quad = 0; quad < batch->quad_count; quad++)
        mn_stream_printf(shift->stream, 1, "l1bmd %s $lb%d",
                         (shift->pe_bits ? grf_quad('r', quad) : mn_lm_quad(batch->face.from, quad)).text,
                         OUTBOX + quad * QUAD_IN_L1BM);
}

static void lower_quad(MnStream *stream, int address, int pe_distance, MnOperand to, const char *mask) {
    int rotation = pe_distance / MN_MAB_PES & (L1B_MABS - 1);
    if (rotation)
        mn_stream_printf(stream, 1, "l1bmd+%d $lb%d %s%s", rotation, address, to.text, mask);
    else
        mn_stream_printf(stream, 1, "l1bmd $lb%d %s%s", address, to.text, mask);
}

/* Selecting takes long enough to end every hazard. */
static const char *settle_and_select(MnStream *stream, MnPeSet pes) {
    if (!pes.bits)
        mn_stream_settle(stream);
    return mn_select_pes(stream, pes);
}

static void cross_mabs(const Shift *shift, const Batch *batch) {
    const char *mask = settle_and_select(shift->stream, receivers_beyond(shift, shift->pe_bits));
    for (int quad = 0; quad < batch->quad_count; quad++)
        lower_quad(shift->stream, OUTBOX + quad * QUAD_IN_L1BM, sign_of(shift) * mn_lowest_bit(shift->mab_bits),
                   mn_lm_quad(batch->face.to, quad), mask);
}

/* The MAB that carries a quad out of the L1B. */
static int carrier_of(const Shift *shift, const Batch *batch, int quad) {
    return senders_beyond(shift, shift->mab_bits) ^ mn_pe_at(quad / batch->fold_quads, shift->mab_bits);
}

static void fold_outbox(const Shift *shift, const Batch *batch) {
    MnStream *stream = shift->stream;
    const char *mask = "";
    mn_stream_idle(stream, 2);
    for (int quad = 0; quad < batch->quad_count; quad++) {
        int carrier = carrier_of(shift, batch, quad);
        if (quad && quad % batch->fold_quads == 0)
            mask = mn_select_pes(stream, (MnPeSet){shift->mab_bits, carrier});
        lower_quad(stream, OUTBOX + quad * QUAD_IN_L1BM, carrier - senders_beyond(shift, shift->mab_bits),
                   grf_quad('s', quad % batch->fold_quads), mask);
    }
    mn_stream_idle(stream, 1);
    for (int quad = 0; quad < batch->fold_quads; quad++)
        mn_stream_printf(stream, 1, "l1bmd %s $lb%d", grf_quad('s', quad).text, OUTBOX + quad * QUAD_IN_L1BM);
}

/* For the PEs that receive from beyond their own L1B and these low bits of its number. */
static void empty_inbox(const Shift *shift, const Batch *batch, int l1b_bits) {
    MnPeSet receivers = receivers_beyond(shift, shift->pe_bits | shift->mab_bits | l1b_bits);
    const char *mask = settle_and_select(shift->stream, receivers);
    for (int quad = 0; quad < batch->quad_count; quad++)
        lower_quad(shift->stream, INBOX + quad % batch->fold_quads * QUAD_IN_L1BM,
                   (receivers.value & shift->mab_bits) - carrier_of(shift, batch, quad),
                   mn_lm_quad(batch->face.to, quad), mask);
}

static void cross_l1bs(const Shift *shift, const Batch *batch) {
    for (int passed = 0, bit; (bit = mn_lowest_bit(shift->l1b_bits & ~passed)); passed |= bit) {
        int sender = senders_beyond(shift, passed) | receivers_beyond(shift, bit).value;
        mn_stream_settle(shift->stream);
        for (int row = 0; row < batch->row_count; row++)
            mn_stream_printf(shift->stream, 1, "l2bmi@%d/%d $lb%d $lb%d", sender / MN_L1B_PES,
                             ALL_L1BS & ~((passed | bit) / MN_L1B_PES), OUTBOX + row * MN_ROW, INBOX + row * MN_ROW);
        empty_inbox(shift, batch, passed);
    }
}

static void raise_to_l2bm(const Shift *shift, const Batch *batch, int address) {
    int size = batch->row_count * MN_ROW;
    mn_stream_settle(shift->stream);
    if (!shift->l1b_bits) {
        mn_gather_l1bms(shift->stream, OUTBOX, address, size);
        return;
    }
    for (int i = 0; i < sending_l1b_count(shift->l1b_bits); i++) {
        int pe = mn_pe_at(i, MN_L1B_BITS & ~shift->l1b_bits) | senders_beyond(shift, shift->l1b_bits);
        mn_fetch_from_l1bm(shift->stream, pe / MN_L1B_PES, OUTBOX, address + i * size, size);
    }
}

static void lower_from_l2bm(const Shift *shift, const Batch *batch, int address) {
    int size = batch->row_count * MN_ROW;
    mn_stream_settle(shift->stream);
    if (!shift->l1b_bits)
        mn_deal_to_l1bms(shift->stream, address, INBOX, size);
    for (int i = 0; shift->l1b_bits && i < sending_l1b_count(shift->l1b_bits); i++) {
        int pe = mn_pe_at(i, MN_L1B_BITS & ~shift->l1b_bits) | receivers_beyond(shift, shift->l1b_bits).value;
        mn_send_to_l1bms(shift->stream, pe / MN_L1B_PES, 0, address + i * size, INBOX, size);
    }
    empty_inbox(shift, batch, shift->l1b_bits);
}

static void cross_within_l2b(const Shift *shift, const Batch *batch) {
    bool leaves_l1b = shift->l1b_bits || shift->l2b_bits;
    if (shift->pe_bits)
        cross_pes(shift, batch);
    if (shift->mab_bits || leaves_l1b)
        fill_outbox(shift, batch);
    if (shift->mab_bits)
        cross_mabs(shift, batch);
    if (leaves_l1b && batch->fold_count > 1)
        fold_outbox(shift, batch);
    cross_l1bs(shift, batch);
}

/* The batches of a face that are between L2Bs together. */
typedef struct Flight {
    Shift shift;
    MnFace face;
    int first, end; /* Slots of the face. */
    int size;       /* In L2BM. */
} Flight;

/* No MV goes from one L2BM to another. */
typedef enum Leg { TO_PDM, FROM_PDM, LEG_COUNT } Leg;

static int tag_of(const Flight *flight, Leg leg) {
    return FIRST_TAG + flight->shift.direction * LEG_COUNT + (int)leg;
}

static void start_leg(const Flight *flight, Leg leg) {
    const Shift *shift = &flight->shift;
    MnStream *stream = shift->stream;
    int address = shift->direction * L2BM_SHARE;
    for (int pe = 0; pe < mn_stream_pe_count(stream); pe += MN_L2B_PES) {
        if (pe & shift->idle_bits || (pe & shift->l2b_bits) == senders_beyond(shift, shift->l2b_bits))
            continue;
        int next = mn_pe_at(mn_coordinate(pe, shift->l2b_bits) + sign_of(shift), shift->l2b_bits);
        int in_pdm = pe / MN_L2B_PES * MN_L2BM_SIZE + address, group = mn_group_of(stream, pe);
        if (leg == TO_PDM)
            mn_stream_printf(stream, 0, "mvp/n%di%02x %s $p%d@%d", flight->size, tag_of(flight, leg),
                             mn_l2bm_of(stream, pe, address).text, in_pdm, group);
        else
            mn_stream_printf(stream, 0, "mvp/n%di%02x $p%d@%d %s", flight->size, tag_of(flight, leg), in_pdm, group,
                             mn_l2bm_of(stream, (pe & ~shift->l2b_bits) | next, address).text);
    }
}

/* Takes the next batches as far as they can go without an MV. */
static void depart(Flight *flight) {
    const Shift *shift = &flight->shift;
    flight->first = flight->end;
    flight->size = 0;
    while (flight->end < flight->face.from.count) {
        Batch batch = batch_at(shift, flight->face, flight->end);
        if (flight->size + size_in_l2bm(shift, &batch) > L2BM_SHARE)
            break;
        cross_within_l2b(shift, &batch);
        if (shift->l2b_bits)
            raise_to_l2bm(shift, &batch, shift->direction * L2BM_SHARE + flight->size);
        flight->size += size_in_l2bm(shift, &batch);
        flight->end += batch.face.from.count;
    }
    if (flight->size) {
        mn_stream_idle(shift->stream, 1);
        start_leg(flight, TO_PDM);
    }
}

static void change_legs(const Flight *flight) {
    mn_wait_for(flight->shift.stream, tag_of(flight, TO_PDM));
    start_leg(flight, FROM_PDM);
}

static void arrive(const Flight *flight) {
    const Shift *shift = &flight->shift;
    mn_wait_for(shift->stream, tag_of(flight, FROM_PDM));
    for (int slot = flight->first, address = shift->direction * L2BM_SHARE; slot < flight->end;) {
        Batch batch = batch_at(shift, flight->face, slot);
        lower_from_l2bm(shift, &batch, address);
        address += size_in_l2bm(shift, &batch);
        slot += batch.face.from.count;
    }
}

/* The two directions take turns, so that the MVs of one run beside the steps of the other. */
void mn_exchange(MnStream *stream, int axis_bits, int idle_bits, const MnFace faces[MN_DIRECTION_COUNT]) {
    Flight flights[MN_DIRECTION_COUNT], *end = flights + MN_DIRECTION_COUNT;
    for (int direction = 0; direction < MN_DIRECTION_COUNT; direction++)
        flights[direction] = (Flight){.shift = {stream, direction, axis_bits & MN_PE_BITS, axis_bits & MN_MAB_BITS,
                                                axis_bits & MN_L1B_BITS, axis_bits & MN_L2B_BITS, idle_bits},
                                      .face = faces[direction]};
    while (flights[MN_TO_NEXT].end < faces[MN_TO_NEXT].from.count ||
           flights[MN_TO_PREVIOUS].end < faces[MN_TO_PREVIOUS].from.count) {
        for (Flight *flight = flights; flight < end; flight++)
            depart(flight);
        for (Flight *flight = flights; flight < end; flight++)
            if (flight->size)
                change_legs(flight);
        for (Flight *flight = flights; flight < end; flight++)
            if (flight->size)
                arrive(flight);
    }
}
