/* The cells come down in the order that they went up in. Each cycle of a step has its own address in LM, and that puts
 * them in their places. */
#include "backends/mncore/store/relay.h"

#include "backends/mncore/store/cells.h"
#include "backends/mncore/store/residence.h"

enum {
    TAG = 1,
    /* Transfers to the host use group 0's PDM, and exchanges never run while a relay waits. */
    GROUP = 1,
};

struct MnRelay {
    MnPlane *target;
    int piece_count, piece_size; /* A piece is what one L2B of the source has. */
    int *places;                 /* For each long word of the pieces: 1 plus its slot in the target's block, or 0. */
    int pdm_address;
};

/* The one axis along which the plane has several cells, or -1. */
static int long_axis(const MnPlane *plane) {
    int found = -1;
    for (int axis = 0; axis < plane->view.layout.rank; axis++) {
        if (!plane->view.strides[axis] ||
            (plane->owned.first[axis] == 0 && plane->owned.end[axis] == 1 && plane->view.layout.axes[axis].block == 1))
            continue;
        if (found >= 0)
            return -1;
        found = axis;
    }
    return found;
}

static MnPlane *find_source(const MnStore *store, const MnPlane *target) {
    MnPlane *plane;
    TAILQ_FOREACH (plane, &store->planes, by_use)
        if (plane->is_dirty && mn_reaches_meet(&plane->reach, &target->reach))
            return plane->type == target->type ? plane : NULL;
    return NULL;
}

/* Returns how many of the target's cells the source has. */
static int64_t find_places(MnStore *store, Arena *arena, MnRelay *relay, const MnPlane *source, int axis) {
    const MnPlane *target = relay->target;
    int slot_count = mn_block_size(source), *in_pdm = arena_alloc(arena, slot_count * sizeof *in_pdm);
    uintptr_t *addresses = arena_alloc(arena, slot_count * sizeof *addresses);
    int64_t stride = target->view.strides[axis], found = 0;
    for (int i = 0; i < mn_value_count(source->spread.distinct); i++) {
        int pe = mn_pe_at(i, source->spread.distinct);
        mn_find_block_addresses(store, source, pe, addresses);
        mn_find_when_gathered(source->spread, pe, slot_count, in_pdm);
        for (int slot = 0; slot < slot_count; slot++) {
            int64_t distance = (int64_t)(addresses[slot] - target->view.base), cell = distance / stride;
            if (!addresses[slot] || distance % stride || cell < target->owned.first[axis] ||
                cell >= target->owned.end[axis])
                continue;
            relay->places[in_pdm[slot]] = (int)cell + 1;
            found++;
        }
    }
    return found;
}

static bool wants_any(const MnRelay *relay, int first, int count) {
    for (int i = first; i < first + count; i++)
        if (relay->places[i])
            return true;
    return false;
}

static bool wants_piece(const MnRelay *relay, int piece) {
    return wants_any(relay, piece * relay->piece_size, relay->piece_size);
}

static void raise_pieces(MnStore *store, Arena *arena, const MnRelay *relay, MnPlane *source) {
    mn_bring_back(store, source);
    mn_raise_to_l2bm(store->stream, source->spread, mn_block_slots(arena, source));
    for (int piece = 0; piece < relay->piece_count; piece++)
        if (wants_piece(relay, piece))
            mn_stream_printf(store->stream, 0, "mvp/n%di%02x %s $p%d@%d", relay->piece_size, TAG,
                             mn_l2bm_of(store->stream, mn_pe_at(piece, source->spread.distinct & MN_L2B_BITS), 0).text,
                             relay->pdm_address + piece * relay->piece_size, GROUP);
    mn_wait_for(store->stream, TAG);
}

MnRelay *mn_relay_begin(MnStore *store, MnRelays *relays, MnPlane *target) {
    int axis = target->contents == MN_OF_VIEW && !target->spread.distinct ? long_axis(target) : -1;
    MnPlane *source = axis >= 0 ? find_source(store, target) : NULL;
    if (!source)
        return NULL;
    MnRelay *relay = ARENA_NEW(&relays->arena, MnRelay);
    *relay = (MnRelay){target, mn_value_count(source->spread.distinct & MN_L2B_BITS),
                       mn_size_in_l2bm(source->spread, mn_block_size(source)), .pdm_address = relays->pdm_used};
    int size = relay->piece_count * relay->piece_size;
    if (relay->piece_size > MN_L1BM_SIZE || size > MN_PDM_SIZE - relays->pdm_used)
        return NULL;
    relay->places = arena_alloc(&relays->arena, size * sizeof *relay->places);
    if (find_places(store, &relays->arena, relay, source, axis) < target->owned.end[axis] - target->owned.first[axis])
        return NULL;
    relays->pdm_used += size;
    raise_pieces(store, &relays->arena, relay, source);
    return relay;
}

static void lower_piece(MnStream *stream, const MnRelay *relay, int first, MnSlots block) {
    mn_stream_printf(stream, 0, "mvb/n%di%02x $p%d@%d $lc0", relay->piece_size, TAG, relay->pdm_address + first, GROUP);
    mn_wait_for(stream, TAG);
    mn_stream_settle(stream);
    for (int row = 0; row < relay->piece_size; row += MN_ROW)
        if (wants_any(relay, first + row, MN_ROW))
            mn_send_to_l1bms(stream, 0, MN_L2B_L1BS - 1, row, row, MN_ROW);
    mn_stream_idle(stream, 2);
    for (int at = 0; at < relay->piece_size; at += MN_CYCLES) {
        if (!wants_any(relay, first + at, MN_CYCLES))
            continue;
        int addresses[MN_CYCLES];
        for (int cycle = 0; cycle < MN_CYCLES; cycle++) {
            int place = relay->places[first + at + cycle];
            addresses[cycle] = place ? block.addresses[place - 1] : MN_BANK_ROOM + cycle;
        }
        mn_stream_printf(stream, 1, "l1bmp $lb%d %s", at,
                         mn_lm_quad((MnSlots){block.bank, addresses, MN_CYCLES}, 0).text);
    }
}

void mn_relay_finish(MnStore *store, const MnRelay *relay) {
    Arena arena = {0};
    MnSlots block = mn_block_slots(&arena, relay->target);
    for (int piece = 0; piece < relay->piece_count; piece++)
        if (wants_piece(relay, piece))
            lower_piece(store->stream, relay, piece * relay->piece_size, block);
    relay->target->has_contents = true;
    arena_free(&arena);
}
