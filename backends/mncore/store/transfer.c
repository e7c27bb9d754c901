/* Slots travel in chunks that fit L1BM and L2BM. In L1BM a chunk lies slot after slot, and each slot has a long word
 * for each *lane*: each PE that the instruction tells apart. L2BM has that of each distinct L1B, and the PDM that of
 * each distinct L2B. */
#include "backends/mncore/store/transfer.h"

#include <stdio.h>
#include <stdlib.h>

enum { TAG = 1, ALL_L1BS = MN_L2B_L1BS - 1 };

typedef struct LaneForm {
    int bits;
    const char *opcode;
    int sender_count; /* On the way up: the MABs that could send, of which the opcode names one. */
} LaneForm;

/* From the narrowest. The first only goes down. */
static const LaneForm lane_forms[] = {
    {0, "l1bmp", 0}, {MN_PE_BITS, "l1bmm", 16}, {MN_PE_BITS | 0x30, "l1bmm4", 4}, {MN_L1B_PES - 1, "l1bmd", 1}};

typedef struct Route {
    MnStream *stream;
    MnSpread spread;
    const LaneForm *form;
    int lane_count;
    int l1b_bits, l1b_count; /* The distinct ones, as in the number of an L1B. */
    int chunk_slots;
} Route;

static Route find_route(MnStream *stream, MnSpread spread, bool goes_up) {
    Route route = {stream, spread, .form = &lane_forms[goes_up]};
    while (spread.distinct & (MN_L1B_PES - 1) & ~route.form->bits)
        route.form++;
    route.lane_count = mn_value_count(route.form->bits);
    route.l1b_bits = (spread.distinct & MN_L1B_BITS) / MN_L1B_PES;
    route.l1b_count = mn_value_count(route.l1b_bits);
    int room_in_pdm = MN_INBOX_SIZE / mn_value_count(spread.distinct & MN_L2B_BITS);
    int room = (room_in_pdm < MN_L2BM_SIZE ? room_in_pdm : MN_L2BM_SIZE) / route.l1b_count;
    route.chunk_slots = (room < MN_L1BM_SIZE ? room : MN_L1BM_SIZE) / route.lane_count;
    return route;
}

static int size_in_l1bm(const Route *route, int slot_count) {
    return (slot_count * route->lane_count + MN_ROW - 1) / MN_ROW * MN_ROW;
}

static int size_in_l2bm(const Route *route, int slot_count) {
    return size_in_l1bm(route, slot_count) * route->l1b_count;
}

static void lower_from_l2bm(const Route *route, MnSlots chunk, const char *mask) {
    MnStream *stream = route->stream;
    int size = size_in_l1bm(route, chunk.count);
    mn_stream_settle(stream);
    if (route->l1b_bits == ALL_L1BS)
        mn_deal_to_l1bms(stream, 0, 0, size);
    else
        for (int i = 0; i < route->l1b_count; i++)
            mn_send_to_l1bms(stream, mn_pe_at(i, route->l1b_bits), ALL_L1BS & ~route->l1b_bits, i * size, 0, size);
    mn_stream_idle(stream, 2);
    bool zeroes = route->spread.others == MN_OTHERS_ZEROED;
    for (int quad = 0; quad < mn_quad_count(chunk.count); quad++)
        mn_stream_printf(stream, 1, "%s%s $lb%d %s%s", route->form->opcode, zeroes ? mask : "",
                         quad * MN_CYCLES * route->lane_count, mn_lm_quad(chunk, quad).text, zeroes ? "" : mask);
}

static void raise_to_l2bm(const Route *route, MnSlots chunk) {
    MnStream *stream = route->stream;
    int size = size_in_l1bm(route, chunk.count), first_pe = route->spread.pes.value;
    char sender[16] = "";
    if (route->form->sender_count > 1)
        snprintf(sender, sizeof sender, "@%d", first_pe / MN_MAB_PES % route->form->sender_count);
    mn_stream_settle(stream);
    for (int quad = 0; quad < mn_quad_count(chunk.count); quad++)
        mn_stream_printf(stream, 1, "%s%s %s $lb%d", route->form->opcode, sender, mn_lm_quad(chunk, quad).text,
                         quad * MN_CYCLES * route->lane_count);
    mn_stream_settle(stream);
    if (route->l1b_bits == ALL_L1BS)
        mn_gather_l1bms(stream, 0, 0, size);
    else
        for (int i = 0; i < route->l1b_count; i++)
            mn_fetch_from_l1bm(stream, mn_pe_at(i, route->l1b_bits) | (first_pe & MN_L1B_BITS) / MN_L1B_PES, 0,
                               i * size, size);
    mn_stream_idle(stream, 1);
}

static const char *mask_for_others(const Route *route) {
    if (route->spread.others == MN_OTHERS_ANYTHING || !route->spread.pes.bits)
        return "";
    mn_number_pes(route->stream);
    return mn_select_pes(route->stream, route->spread.pes);
}

static int distinct_l2bs(const Route *route) {
    return route->spread.distinct & MN_L2B_BITS;
}

static size_t size_in_pdm(const Route *route, int slot_count) {
    return (size_t)size_in_l2bm(route, slot_count) * mn_value_count(distinct_l2bs(route));
}

/* Where the slots of one PE lie in the PDM. */
static void find_in_pdm(const Route *route, int pe, int slot_count, int *addresses) {
    int size = size_in_l1bm(route, slot_count), l1b = mn_coordinate(pe / MN_L1B_PES, route->l1b_bits);
    int start = mn_coordinate(pe, distinct_l2bs(route)) * size * route->l1b_count;
    int address = mn_coordinate(pe, route->form->bits);
    for (int slot = 0; slot < slot_count; slot++, address += route->lane_count)
        addresses[slot] =
            start + (route->l1b_bits == ALL_L1BS ? mn_interleaved_address(l1b, address) : l1b * size + address);
}

static void pack(const Route *route, MnHostSide host, int first_slot, int count, uint64_t *pdm) {
    const MnSpread *spread = &route->spread;
    int copied_lanes = route->form->bits & ~spread->distinct & ~spread->pes.bits;
    MnCell *cells = mn_allocate(count, sizeof *cells);
    int *addresses = mn_allocate(count, sizeof *addresses);
    for (int i = 0; i < mn_value_count(spread->distinct); i++) {
        int pe = spread->pes.value | mn_pe_at(i, spread->distinct);
        host.visit(host.context, pe, first_slot, count, cells);
        for (int copy = 0; copy < mn_value_count(copied_lanes); copy++) {
            find_in_pdm(route, pe | mn_pe_at(copy, copied_lanes), count, addresses);
            for (int slot = 0; slot < count; slot++)
                pdm[addresses[slot]] = cells[slot];
        }
    }
    free(cells);
    free(addresses);
}

static void unpack(const Route *route, MnHostSide host, int first_slot, int count, const uint64_t *pdm) {
    const MnSpread *spread = &route->spread;
    MnCell *cells = mn_allocate(count, sizeof *cells);
    int *addresses = mn_allocate(count, sizeof *addresses);
    for (int i = 0; i < mn_value_count(spread->distinct); i++) {
        int pe = spread->pes.value | mn_pe_at(i, spread->distinct);
        find_in_pdm(route, pe, count, addresses);
        for (int slot = 0; slot < count; slot++)
            cells[slot] = pdm[addresses[slot]];
        host.visit(host.context, pe, first_slot, count, cells);
    }
    free(cells);
    free(addresses);
}

static void move_from_pdm(const Route *route, int address, int size) {
    MnStream *stream = route->stream;
    MnPeSet pes = route->spread.pes;
    if (!((pes.bits | route->spread.distinct) & MN_L2B_BITS)) {
        mn_stream_printf(stream, 0, "mvb/n%di%02x $p%d@0 $lc0", size, TAG, address);
    } else {
        for (int pe = 0; pe < mn_stream_pe_count(stream); pe += MN_L2B_PES)
            if (!((pe ^ pes.value) & pes.bits & MN_L2B_BITS))
                mn_stream_printf(stream, 0, "mvp/n%di%02x $p%d@0 %s", size, TAG,
                                 address + mn_coordinate(pe, distinct_l2bs(route)) * size,
                                 mn_l2bm_of(stream, pe, 0).text);
    }
    mn_wait_for(stream, TAG);
}

static void move_to_pdm(const Route *route, int size) {
    for (int i = 0; i < mn_value_count(distinct_l2bs(route)); i++) {
        int pe = route->spread.pes.value | mn_pe_at(i, distinct_l2bs(route));
        mn_stream_printf(route->stream, 0, "mvp/n%di%02x %s $p%d@0", size, TAG, mn_l2bm_of(route->stream, pe, 0).text,
                         i * size);
    }
    mn_wait_for(route->stream, TAG);
}

void mn_scatter(MnStream *stream, MnSpread spread, MnSlots slots, MnHostSide host) {
    Route route = find_route(stream, spread, false);
    const char *mask = mask_for_others(&route);
    for (int first = 0; first < slots.count; first += route.chunk_slots) {
        MnSlots chunk = mn_some_slots(slots, first, route.chunk_slots);
        size_t address;
        uint64_t *pdm = mn_stream_write_pdm(stream, size_in_pdm(&route, chunk.count), &address);
        if (mn_stream_has_machine(stream))
            pack(&route, host, first, chunk.count, pdm);
        move_from_pdm(&route, (int)address, size_in_l2bm(&route, chunk.count));
        lower_from_l2bm(&route, chunk, mask);
    }
}

void mn_gather(MnStream *stream, MnSpread spread, MnSlots slots, MnHostSide host) {
    Route route = find_route(stream, spread, true);
    uint64_t *pdm = mn_allocate(size_in_pdm(&route, mn_some_slots(slots, 0, route.chunk_slots).count), sizeof *pdm);
    for (int first = 0; first < slots.count; first += route.chunk_slots) {
        MnSlots chunk = mn_some_slots(slots, first, route.chunk_slots);
        raise_to_l2bm(&route, chunk);
        move_to_pdm(&route, size_in_l2bm(&route, chunk.count));
        mn_stream_read_pdm(stream, 0, pdm, size_in_pdm(&route, chunk.count));
        if (mn_stream_has_machine(stream))
            unpack(&route, host, first, chunk.count, pdm);
    }
    free(pdm);
}

void mn_clear_slots(MnStream *stream, MnSlots slots) {
    for (int quad = 0; quad < mn_quad_count(slots.count); quad++)
        mn_stream_printf(stream, 1, "zero %s", mn_lm_quad(slots, quad).text);
}

int mn_size_in_l2bm(MnSpread spread, int slot_count) {
    Route route = find_route(NULL, spread, true);
    return size_in_l2bm(&route, slot_count);
}

void mn_raise_to_l2bm(MnStream *stream, MnSpread spread, MnSlots slots) {
    Route route = find_route(stream, spread, true);
    raise_to_l2bm(&route, slots);
}

void mn_find_when_gathered(MnSpread spread, int pe, int slot_count, int *addresses) {
    Route route = find_route(NULL, spread, true);
    find_in_pdm(&route, pe, slot_count, addresses);
}

/* Each L2B has its own share of its group's DRAM. Those that no group uses get none. */
static int dram_share_count(const MnStream *stream, MnSpread spread) {
    int within_group = (mn_stream_pe_count(stream) / MN_GROUPS - 1) & MN_L2B_BITS;
    return ((~spread.pes.bits | spread.pes.value) & within_group) / MN_L2B_PES + 1;
}

int64_t mn_size_in_dram(const MnStream *stream, MnSpread spread, int slot_count) {
    return (int64_t)mn_size_in_l2bm(spread, slot_count) * dram_share_count(stream, spread);
}

void mn_write_dram(MnStream *stream, MnSpread spread, MnSlots slots, int64_t address) {
    Route route = find_route(stream, spread, true);
    for (int first = 0; first < slots.count; first += route.chunk_slots) {
        MnSlots chunk = mn_some_slots(slots, first, route.chunk_slots);
        int size = size_in_l2bm(&route, chunk.count);
        raise_to_l2bm(&route, chunk);
        for (int l2b = 0; l2b < dram_share_count(stream, spread); l2b++, address += size)
            mn_stream_printf(stream, 0, "mvp/n%di%02x $lc0@.%d $d%lld", size, TAG, l2b, (long long)address);
        mn_wait_for(stream, TAG);
    }
}

void mn_read_dram(MnStream *stream, MnSpread spread, MnSlots slots, int64_t address) {
    Route route = find_route(stream, spread, true);
    const char *mask = mask_for_others(&route);
    for (int first = 0; first < slots.count; first += route.chunk_slots) {
        MnSlots chunk = mn_some_slots(slots, first, route.chunk_slots);
        int size = size_in_l2bm(&route, chunk.count);
        for (int l2b = 0; l2b < dram_share_count(stream, spread); l2b++, address += size)
            mn_stream_printf(stream, 0, "mvp/n%di%02x $d%lld $lc0@.%d", size, TAG, (long long)address, l2b);
        mn_wait_for(stream, TAG);
        lower_from_l2bm(&route, chunk, mask);
    }
}
