/* Brings results that stand for no address to the host: as they are, or reduced on the way. */
#include "backends/mncore/reduction.h"
#include "backends/mncore/store/residence.h"

#include <stdlib.h>

enum { TAG = 1 };

typedef struct Fetch {
    int pe_count;
    MnCell *cells;
} Fetch;

static void take_cells(void *context, int pe, int first_slot, int count, MnCell *cells) {
    const Fetch *fetch = context;
    for (int slot = 0; slot < count && pe < fetch->pe_count; slot++)
        fetch->cells[(size_t)(first_slot + slot) * fetch->pe_count + pe] = cells[slot];
}

static MnSlots slots_of(Arena *arena, MnStore *store, MnPlane *scratch, int first_slot, int slot_count) {
    mn_bring_back(store, scratch);
    return mn_plane_slots(arena, scratch, &(MnBox){.first = {first_slot}, .end = {first_slot + slot_count}});
}

void mn_scratch_fetch(MnStore *store, MnPlane *scratch, int first_slot, int slot_count, int pe_count, MnCell *cells) {
    Arena arena = {0};
    MnSpread spread = {.distinct = mn_bits_of_first(pe_count)};
    mn_gather(store->stream, spread, slots_of(&arena, store, scratch, first_slot, slot_count),
              (MnHostSide){take_cells, &(Fetch){pe_count, cells}});
    arena_free(&arena);
}

/* NULL if the tree cannot do it. */
static const char *tree_operator(ReductionOperator operation, IrTypeKind type) {
    static const char *const for_doubles[REDUCTION_OPERATOR_COUNT] = {
        [REDUCTION_ADD] = "dfadd", [REDUCTION_MAX] = "dmax", [REDUCTION_MIN] = "dmin"};
    static const char *const for_floats[REDUCTION_OPERATOR_COUNT] = {
        [REDUCTION_ADD] = "ffadd", [REDUCTION_MAX] = "fmax", [REDUCTION_MIN] = "fmin"};
    static const char *const for_integers[REDUCTION_OPERATOR_COUNT] = {[REDUCTION_ADD] = "liadd",
                                                                       [REDUCTION_BIT_AND] = "lband",
                                                                       [REDUCTION_BIT_OR] = "lbor",
                                                                       [REDUCTION_AND] = "land",
                                                                       [REDUCTION_OR] = "lor"};
    return (type == IR_F32 ? for_floats : mn_is_real(type) ? for_doubles : for_integers)[operation];
}

/* Leaves a result for each cycle and each place in a MAB. */
static void reduce_in_tree(MnStore *store, MnPlane *scratch, int first_slot, const char *reducer, MnCell *partial) {
    MnStream *stream = store->stream;
    Arena arena = {0};
    MnOperand quad = mn_lm_quad(slots_of(&arena, store, scratch, first_slot, MN_CYCLES), 0);
    arena_free(&arena);
    mn_stream_settle(stream);
    mn_stream_printf(stream, 1, "l1bmr%s %s $lb0", reducer, quad.text);
    mn_stream_settle(stream);
    mn_stream_printf(stream, 1, "l2bmr%s $lb0 $lc0", reducer);
    mn_stream_idle(stream, 1);
    mn_stream_printf(stream, 0, "mvr%s/n%di%02x $lc0 $p0@0", reducer, MN_ROW, TAG);
    mn_wait_for(stream, TAG);
    mn_stream_read_pdm(stream, 0, partial, MN_CYCLES * MN_MAB_PES);
}

MnCell mn_scratch_reduce(MnStore *store, MnPlane *scratch, int first_slot, ReductionOperator operation,
                         IrTypeKind type) {
    const char *reducer = tree_operator(operation, type);
    int pe_count = reducer ? MN_MAB_PES : mn_stream_pe_count(store->stream);
    MnCell *partial = mn_allocate((size_t)pe_count * MN_CYCLES, sizeof *partial);
    if (reducer)
        reduce_in_tree(store, scratch, first_slot, reducer, partial);
    else
        mn_scratch_fetch(store, scratch, first_slot, MN_CYCLES, pe_count, partial);
    MnCell total = partial[0];
    for (int i = 1; i < pe_count * MN_CYCLES; i++)
        total = mn_cell_combine(operation, type, total, partial[i]);
    free(partial);
    return total;
}
