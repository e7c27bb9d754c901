/* Brings results that stand for no address to the host: as they are, or reduced on the way. */
#include "backends/mncore/store/residence.h"

#include <math.h>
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

static bool is_real(IrTypeKind type) {
    return type == IR_F32 || type == IR_F64 || type == IR_F80;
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
    return (type == IR_F32 ? for_floats : is_real(type) ? for_doubles : for_integers)[operation];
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

static bool combine_truths(ReductionOperator operation, bool a, bool b) {
    return operation == REDUCTION_AND ? a && b : operation == REDUCTION_OR ? a || b : a == b;
}

static double combine_reals(ReductionOperator operation, double a, double b) {
    switch (operation) {
    case REDUCTION_ADD:
        return a + b;
    case REDUCTION_MULTIPLY:
        return a * b;
    case REDUCTION_MAX:
        return fmax(a, b);
    case REDUCTION_MIN:
        return fmin(a, b);
    default:
        return combine_truths(operation, a != 0, b != 0);
    }
}

static uint64_t combine_integers(ReductionOperator operation, IrTypeKind type, uint64_t a, uint64_t b) {
    bool is_less = type == IR_U64 ? a < b : (int64_t)a < (int64_t)b;
    switch (operation) {
    case REDUCTION_ADD:
        return a + b;
    case REDUCTION_MULTIPLY:
        return a * b;
    case REDUCTION_MAX:
        return is_less ? b : a;
    case REDUCTION_MIN:
        return is_less ? a : b;
    case REDUCTION_BIT_AND:
        return a & b;
    case REDUCTION_BIT_OR:
        return a | b;
    case REDUCTION_BIT_XOR:
        return a ^ b;
    default:
        return combine_truths(operation, a != 0, b != 0);
    }
}

MnCell mn_cell_combine(ReductionOperator operation, IrTypeKind type, MnCell a, MnCell b) {
    if (is_real(type))
        return mn_cell_of_real(type, combine_reals(operation, mn_cell_to_real(type, a), mn_cell_to_real(type, b)));
    return mn_cell_of_integer(type, combine_integers(operation, type, a, b));
}

static uint64_t least_integer(IrTypeKind type) {
    bool is_signed = type == IR_I8 || type == IR_I16 || type == IR_I32 || type == IR_I64;
    return is_signed ? UINT64_MAX << (8 * mn_type_size(type) - 1) : 0;
}

MnCell mn_cell_identity(ReductionOperator operation, IrTypeKind type) {
    switch (operation) {
    case REDUCTION_MAX:
        return is_real(type) ? mn_cell_of_real(type, -INFINITY) : least_integer(type);
    case REDUCTION_MIN:
        return is_real(type) ? mn_cell_of_real(type, INFINITY) : mn_cell_of_integer(type, ~least_integer(type));
    case REDUCTION_BIT_AND:
        return mn_cell_of_integer(type, UINT64_MAX);
    case REDUCTION_MULTIPLY:
    case REDUCTION_AND:
    case REDUCTION_EQUIVALENT:
        return is_real(type) ? mn_cell_of_real(type, 1) : 1;
    default:
        return 0;
    }
}
