/* Tables of cells on the way down, and scratch planes on the way up. */
#include "backends/mncore/reduction.h"
#include "rig.h"

/* The caller frees it. */
static MnPlane *copy_to_scratch(Rig *rig, MnTable *table) {
    MnRequest requests[] = {{.contents = MN_OF_CELLS, .type = IR_I64, .table = table, .accesses = 1},
                            {.contents = MN_OF_SCRATCH, .plane = mn_scratch_new(rig->store, MN_CYCLES + 1)}};
    requests[1].is_written = true;
    CHECK(mn_store_acquire(rig->store, requests, 2));
    mn_stream_settle(rig->stream);
    mn_stream_printf(rig->stream, 1, "lpassa $l%c%dv $nowrite", "mn"[requests[0].bank], 2 * requests[0].origin);
    mn_stream_printf(rig->stream, 1, "lpassa $aluf $l%c%dv", "mn"[requests[1].bank], 2 * requests[1].origin + 2);
    mn_store_commit(rig->store, requests, 2);
    return requests[1].plane;
}

static void check_table(Rig *rig, int pe_count, bool is_broadcast, int fetched_count) {
    MnTable *table = mn_table_new(MN_CYCLES, pe_count);
    table->is_broadcast = is_broadcast;
    for (int i = 0; i < MN_CYCLES * pe_count; i++)
        table->words[i] = 1 + random_below(1 << 30);
    MnCell *cells = mn_allocate((size_t)MN_CYCLES * fetched_count, sizeof *cells);
    for (int round = 0; round < 2; round++) {
        int64_t words = pdm_words(rig);
        MnPlane *plane = copy_to_scratch(rig, table);
        CHECK_EQUAL(round == 0, pdm_words(rig) > words);
        evict_all(rig);
        mn_scratch_fetch(rig->store, plane, 1, MN_CYCLES, fetched_count, cells);
        for (int slot = 0; slot < MN_CYCLES; slot++)
            for (int pe = 0; pe < fetched_count; pe++)
                CHECK_EQUAL(is_broadcast    ? table->words[slot]
                            : pe < pe_count ? table->words[slot * pe_count + pe]
                                            : 0,
                            cells[slot * fetched_count + pe]);
        mn_scratch_free(rig->store, plane);
    }
    free(cells);
    mn_table_release(table);
}

static MnCell cell_of(IrTypeKind type, long long value) {
    return type == IR_F32 || type == IR_F64 ? mn_cell_of_real(type, (double)value) : mn_cell_of_integer(type, value);
}

/* The first, a middle and the last lane have these values, and all others the identity. */
static void check_reduction(Rig *rig, ReductionOperator operation, IrTypeKind type, const int *values, long long want) {
    MnTable *table = mn_table_new(MN_CYCLES, rig->pe_count);
    int count = MN_CYCLES * rig->pe_count;
    for (int i = 0; i < count; i++)
        table->words[i] = mn_cell_identity(operation, type);
    table->words[0] = cell_of(type, values[0]);
    table->words[count / 3] = cell_of(type, values[1]);
    table->words[count - 1] = cell_of(type, values[2]);
    MnPlane *plane = copy_to_scratch(rig, table);
    CHECK_EQUAL(cell_of(type, want), mn_scratch_reduce(rig->store, plane, 1, operation, type));
    mn_scratch_free(rig->store, plane);
    mn_table_release(table);
}

static void test_reductions(Rig *rig) {
    static const IrTypeKind signed_types[] = {IR_I8, IR_I32, IR_I64, IR_F32, IR_F64};
    for (int i = 0; i < COUNT_OF(signed_types); i++) {
        IrTypeKind type = signed_types[i];
        check_reduction(rig, REDUCTION_ADD, type, (int[]){3, -20, 5}, -12);
        check_reduction(rig, REDUCTION_MULTIPLY, type, (int[]){3, -2, 5}, -30);
        check_reduction(rig, REDUCTION_MAX, type, (int[]){-3, -20, -2}, -2);
        check_reduction(rig, REDUCTION_MIN, type, (int[]){3, 2, 5}, 2);
        check_reduction(rig, REDUCTION_AND, type, (int[]){1, 2, 4}, 1);
        check_reduction(rig, REDUCTION_AND, type, (int[]){1, 0, 1}, 0);
        check_reduction(rig, REDUCTION_OR, type, (int[]){0, 0, 2}, 1);
        check_reduction(rig, REDUCTION_OR, type, (int[]){0, 0, 0}, 0);
    }
    check_reduction(rig, REDUCTION_ADD, IR_U8, (int[]){200, 100, 1}, 45);
    check_reduction(rig, REDUCTION_MAX, IR_U64, (int[]){1, -1, 2}, -1);
    check_reduction(rig, REDUCTION_MIN, IR_U32, (int[]){-1, -3, -2}, -3);
    check_reduction(rig, REDUCTION_BIT_AND, IR_U16, (int[]){7, 14, 15}, 6);
    check_reduction(rig, REDUCTION_BIT_OR, IR_I32, (int[]){1, 4, -16}, -11);
    check_reduction(rig, REDUCTION_BIT_XOR, IR_I64, (int[]){7, 14, 1}, 8);
    check_reduction(rig, REDUCTION_EQUIVALENT, IR_I32, (int[]){0, 0, 1}, 1);
    check_reduction(rig, REDUCTION_EQUIVALENT, IR_BOOL, (int[]){0, 0, 0}, 0);
}

int main(void) {
    for (int generation = 1; generation <= 2; generation++) {
        Rig *rig = rig_open(generation);
        static const int counts[] = {1, 3, 9, 64, 100, 512, 1400};
        for (int i = 0; i < COUNT_OF(counts); i++) {
            check_table(rig, counts[i], false, rig->pe_count);
            check_table(rig, rig->pe_count, false, counts[i]);
        }
        check_table(rig, 1, true, rig->pe_count);
        test_reductions(rig);
        rig_close(rig);
    }
    return 0;
}
