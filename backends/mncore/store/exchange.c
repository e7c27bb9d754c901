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
    FEWEST_FOLDED_QUADS = 2, /* With fewer, the masks cost more than the folding saves. */
    FIRST_TAG = 2,
};

/* One direction along an axis. */
typedef struct Shift {
    MnStream *stream;
    int step;
    int pe_bits, mab_bits, l1b_bits, l2b_bits, idle_bits;
} Shift;

/* The slots that pass through L1BM together. */
typedef struct Batch {
    MnSlots from, to;
    int quad_count;
    int fold_count, fold_quads;
    int row_count; /* That leave the L1B. */
} Batch;

static Shift shift_along(MnStream *stream, int axis_bits, int step, int idle_bits) {
    return (Shift){stream,
                   step,
                   axis_bits & MN_PE_BITS,
                   axis_bits & MN_MAB_BITS,
                   axis_bits & MN_L1B_BITS,
                   axis_bits & MN_L2B_BITS,
                   idle_bits};
}

/* The PEs that receive from across the end of these low bits of the coordinate, and those that send to them. */
static MnPeSet receivers_beyond(const Shift *shift, int bits) {
    return (MnPeSet){bits, shift->step > 0 ? 0 : bits};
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

static Batch batch_of(const Shift *shift, int slot_count) {
    Batch batch = {.quad_count = mn_quad_count(slot_count)};
    batch.fold_count = count_folds(shift->mab_bits, batch.quad_count);
    batch.fold_quads = (batch.quad_count + batch.fold_count - 1) / batch.fold_count;
    batch.row_count = batch.fold_count > 1 ? batch.fold_quads * MN_CYCLES : slot_count;
    return batch;
}

static Batch batch_at(const Shift *shift, const MnFace *face, int first) {
    MnSlots from = mn_some_slots(face->from, first, BATCH_SLOTS);
    Batch batch = batch_of(shift, from.count);
    batch.from = from;
    batch.to = mn_some_slots(face->to, first, BATCH_SLOTS);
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
        MnOperand from = mn_lm_quad(batch->from, quad);
        if (is_opposite)
            mn_stream_printf(stream, 1, "msl %s $nowrite", from.text);
        mn_stream_printf(stream, 1, "%s %s %s", (distance & MN_PE_BITS) == MN_PE_BITS ? "msr" : "msl",
                         is_opposite ? "$aluf" : from.text, grf_quad('r', quad).text);
    }
}

static void cross_pes(const Shift *shift, const Batch *batch) {
    rotate_in_mab(shift->stream, batch, shift->step * mn_lowest_bit(shift->pe_bits));
    mn_stream_idle(shift->stream, 1);
    for (int quad = 0; quad < batch->quad_count; quad++)
        mn_stream_printf(shift->stream, 1, "lpassa %s %s", grf_quad('r', quad).text, mn_lm_quad(batch->to, quad).text);
}

/* In L1BM each value has the place in its MAB of the PE that will get it. */
static void fill_outbox(const Shift *shift, const Batch *batch) {
    /* For the other bits, the way round the end of the MAB is the rotation that cross_pes has made. */
    if (shift->pe_bits == 1)
        rotate_in_mab(shift->stream, batch, -shift->step);
    mn_stream_settle(shift->stream);
    for (int quad = 0; quad < batch->quad_count; quad++)
        mn_stream_printf(shift->stream, 1, "l1bmd %s $lb%d",
                         (shift->pe_bits ? grf_quad('r', quad) : mn_lm_quad(batch->from, quad)).text,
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
        lower_quad(shift->stream, OUTBOX + quad * QUAD_IN_L1BM, shift->step * mn_lowest_bit(shift->mab_bits),
                   mn_lm_quad(batch->to, quad), mask);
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
                   (receivers.value & shift->mab_bits) - carrier_of(shift, batch, quad), mn_lm_quad(batch->to, quad),
                   mask);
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
    const MnFace *face;
    int first_tag;
    int first, end;    /* Slots of the face. */
    int address, size; /* In L2BM, both before and after. */
} Flight;

_Static_assert(MN_MAX_PES / MN_L2B_PES / MN_GROUPS * MN_L2BM_SIZE <= MN_INBOX_START,
               "group 0's flights must miss the inbox");

/* No MV goes from one L2BM to another. */
typedef enum Leg { TO_PDM, FROM_PDM, LEG_COUNT } Leg;

/* For the first PE of an L2B: that of the L2B which it sends to, or -1. */
static int next_l2b(const Shift *shift, int pe) {
    if (pe & shift->idle_bits || (pe & shift->l2b_bits) == senders_beyond(shift, shift->l2b_bits))
        return -1;
    return (pe & ~shift->l2b_bits) | mn_pe_at(mn_coordinate(pe, shift->l2b_bits) + shift->step, shift->l2b_bits);
}

static void start_leg(const Flight *flight, Leg leg) {
    MnStream *stream = flight->shift.stream;
    int tag = flight->first_tag + (int)leg;
    for (int pe = 0; pe < mn_stream_pe_count(stream); pe += MN_L2B_PES) {
        int next = next_l2b(&flight->shift, pe);
        int in_pdm = pe / MN_L2B_PES * MN_L2BM_SIZE + flight->address, group = mn_group_of(stream, pe);
        if (next >= 0 && leg == TO_PDM)
            mn_stream_printf(stream, 0, "mvp/n%di%02x %s $p%d@%d", flight->size, tag,
                             mn_l2bm_of(stream, pe, flight->address).text, in_pdm, group);
        else if (next >= 0)
            mn_stream_printf(stream, 0, "mvp/n%di%02x $p%d@%d %s", flight->size, tag, in_pdm, group,
                             mn_l2bm_of(stream, next, flight->address).text);
    }
}

/* Takes as many more batches as L2BM has room for after `address`, and starts them on their way. */
static void depart(Flight *flight, int address) {
    const Shift *shift = &flight->shift;
    flight->first = flight->end;
    flight->address = address;
    flight->size = 0;
    while (flight->end < flight->face->from.count) {
        Batch batch = batch_at(shift, flight->face, flight->end);
        if (address + flight->size + size_in_l2bm(shift, &batch) > MN_L2BM_SIZE)
            break;
        cross_within_l2b(shift, &batch);
        if (shift->l2b_bits)
            raise_to_l2bm(shift, &batch, address + flight->size);
        flight->size += size_in_l2bm(shift, &batch);
        flight->end += batch.from.count;
    }
    if (flight->size) {
        mn_stream_idle(shift->stream, 1);
        start_leg(flight, TO_PDM);
    }
}

static void change_legs(const Flight *flight) {
    if (!flight->size)
        return;
    mn_wait_for(flight->shift.stream, flight->first_tag + TO_PDM);
    start_leg(flight, FROM_PDM);
}

static void arrive(const Flight *flight) {
    const Shift *shift = &flight->shift;
    if (!flight->size)
        return;
    mn_wait_for(shift->stream, flight->first_tag + FROM_PDM);
    for (int slot = flight->first, address = flight->address; slot < flight->end; slot += BATCH_SLOTS) {
        Batch batch = batch_at(shift, flight->face, slot);
        lower_from_l2bm(shift, &batch, address);
        address += size_in_l2bm(shift, &batch);
    }
}

/* A leg runs beside the steps of the next face. Returns whether some slots have yet to go. */
static bool fly_round(Flight *flights, int count) {
    for (int i = 0; i <= count; i++) {
        if (i < count)
            depart(&flights[i], i ? flights[i - 1].address + flights[i - 1].size : 0);
        if (i > 0)
            change_legs(&flights[i - 1]);
    }
    bool has_more = false;
    for (int i = 0; i < count; i++) {
        arrive(&flights[i]);
        has_more |= flights[i].end < flights[i].face->from.count;
    }
    return has_more;
}

void mn_exchange(MnStream *stream, int idle_bits, const MnFace *faces, int count) {
    Flight flights[MN_MOST_FACES];
    for (int i = 0; i < count; i++)
        flights[i] = (Flight){shift_along(stream, faces[i].axis_bits, faces[i].step, idle_bits), &faces[i],
                              .first_tag = FIRST_TAG + i * LEG_COUNT};
    while (fly_round(flights, count))
        continue;
}

/* Counts what the functions above emit. A pass takes a step for each quad, after a mask or a pause. */
static double batch_steps(const Shift *shift, const Batch *batch) {
    enum { PAUSE = 4 };
    static const int passes_by_pe_bits[] = {1, 4, 4, 3};
    int l1b_bit_count = __builtin_popcount((unsigned)shift->l1b_bits);
    int passes = passes_by_pe_bits[shift->pe_bits] + (shift->mab_bits != 0) + l1b_bit_count + (shift->l2b_bits != 0);
    double steps = passes * (batch->quad_count + PAUSE) + l1b_bit_count * (batch->row_count + PAUSE);
    if ((shift->l1b_bits || shift->l2b_bits) && batch->fold_count > 1)
        steps += batch->quad_count + batch->fold_quads + batch->fold_count * PAUSE;
    if (shift->l2b_bits)
        steps += 2 * (PAUSE + batch->row_count * (shift->l1b_bits ? sending_l1b_count(shift->l1b_bits) : 2));
    return steps;
}

/* The MVs of a group take turns at its PDM. */
static double steps_of_busiest_pdm(int pe_count, int axis_bits, double size) {
    enum { LATENCY = 25, RATE_IN_GROUP = 64, RATE_ACROSS_GROUPS = 32 }; /* In steps, and long words in a step. */
    double most = 0, steps[MN_GROUPS] = {0};
    for (int step = -1; step <= 1; step += 2) {
        Shift shift = shift_along(NULL, axis_bits, step, 0);
        for (int pe = 0, group_pes = pe_count / MN_GROUPS; pe < pe_count; pe += MN_L2B_PES) {
            int next = next_l2b(&shift, pe), group = pe / group_pes;
            if (next >= 0)
                steps[group] += LEG_COUNT * LATENCY + size / RATE_IN_GROUP +
                                size / (next / group_pes == group ? RATE_IN_GROUP : RATE_ACROSS_GROUPS);
            most = steps[group] > most ? steps[group] : most;
        }
    }
    return most;
}

double mn_exchange_time(int pe_count, int axis_bits, double slot_count) {
    if (!axis_bits)
        return 0;
    Shift shift = shift_along(NULL, axis_bits, 1, 0);
    double batch_count = slot_count > BATCH_SLOTS ? slot_count / BATCH_SLOTS : 1;
    Batch batch = batch_of(&shift, slot_count > BATCH_SLOTS ? BATCH_SLOTS : (int)slot_count);
    double steps = 2 * batch_count * batch_steps(&shift, &batch);
    if (shift.l2b_bits)
        steps += steps_of_busiest_pdm(pe_count, axis_bits, batch_count * size_in_l2bm(&shift, &batch));
    return steps;
}
