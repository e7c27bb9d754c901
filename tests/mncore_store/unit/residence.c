/* Where planes lie, and what it costs to get them there. */
#include "rig.h"

#include <string.h>

static MnRequest scratch(Rig *rig, int slot_count, int accesses) {
    return (MnRequest){
        .contents = MN_OF_SCRATCH, .plane = mn_scratch_new(rig->store, slot_count), .accesses = accesses};
}

static void free_all(Rig *rig, const MnRequest *requests, int count) {
    for (int i = 0; i < count; i++)
        mn_scratch_free(rig->store, requests[i].plane);
}

static void test_banks(Rig *rig) {
    MnRequest stencil[] = {scratch(rig, 512, 1), scratch(rig, 1000, 6), scratch(rig, 512, 1)};
    CHECK(mn_store_acquire(rig->store, stencil, COUNT_OF(stencil)));
    CHECK(stencil[0].bank == stencil[2].bank && stencil[0].bank != stencil[1].bank);
    CHECK(abs(stencil[0].origin - stencil[2].origin) >= 512);
    stencil[0].needs_lm0 = stencil[1].needs_lm0 = true;
    CHECK(mn_store_acquire(rig->store, stencil, COUNT_OF(stencil)));
    CHECK(stencil[0].bank == MN_LM0 && stencil[1].bank == MN_LM0);

    int64_t steps = mn_stream_steps(rig->stream);
    stencil[2].needs_lm0 = true;
    CHECK(!mn_store_acquire(rig->store, stencil, COUNT_OF(stencil)));
    CHECK_EQUAL(steps, mn_stream_steps(rig->stream));
    free_all(rig, stencil, COUNT_OF(stencil));

    MnRequest full[] = {scratch(rig, 500, 9), scratch(rig, 484, 8), scratch(rig, 1000, 2), scratch(rig, 1984, 1)};
    CHECK(mn_store_acquire(rig->store, full, COUNT_OF(full)));
    free_all(rig, full, COUNT_OF(full));
}

/* More slots than pass through L2BM at once. */
static void test_dram(Rig *rig) {
    int64_t count = rig->pe_count * 70 - 5;
    MnLayout layout = automatic_layout(rig, (MnGrid){1, {count}});
    Array array = array_new(rig, count * 2);
    MnRequest request = dense_view(array, IR_I16, &layout);
    increment(rig, array, request);
    int64_t words = pdm_words(rig);
    evict_all(rig);
    acquire_and_check(rig, array, request);
    evict_all(rig);
    CHECK_EQUAL(words, pdm_words(rig));

    check_on_host(rig, array, 2000, 2);
    CHECK(pdm_words(rig) - words <= 64);
    check_on_host(rig, array, 0, count * 2);
    array_free(rig, array);
}

static void test_cleared_array(Rig *rig) {
    MnLayout layout = automatic_layout(rig, (MnGrid){1, {50000}});
    Array array = array_new(rig, 50000);
    increment(rig, array, dense_view(array, IR_U8, &layout));
    int64_t words = pdm_words(rig);
    mn_store_clear(rig->store, array.allocation->start, 50000);
    memset(array.expected, 0, 50000);
    increment(rig, array, dense_view(array, IR_U8, &layout));
    CHECK_EQUAL(words, pdm_words(rig));
    check_on_host(rig, array, 0, 50000);
    acquire_and_check(rig, array, dense_view(array, IR_I16, &layout));
    array_free(rig, array);
}

/* Each element crosses the link once, and takes little more than its cycle in a line. */
static void test_broadcast(Rig *rig) {
    enum { COUNT = 1400 };
    MnLayout layout = automatic_layout(rig, (MnGrid){1, {COUNT}});
    layout.axes[layout.rank++] = (MnAxis){COUNT, COUNT, {1, 1, 1, 1}};
    Array array = array_new(rig, COUNT * 8);
    MnRequest whole = dense_view(array, IR_I64, &layout);
    whole.view.strides[0] = 0;
    int64_t words = pdm_words(rig), lines = rig->lines;
    acquire_and_check(rig, array, whole);
    CHECK(pdm_words(rig) - words < COUNT + 64);
    CHECK(rig->lines - lines < COUNT / MN_CYCLES + 40);
    array_free(rig, array);
}

/* Some PEs write a vector, and all read `count` elements of it, `step` apart. */
static void check_relay(Rig *rig, int size, int first, int count, int step, bool stays_on_machine) {
    MnLayout layout = automatic_layout(rig, (MnGrid){1, {size}});
    Array array = array_new(rig, (size + 1) * 4);
    MnRequest written = dense_view(array, IR_I32, &layout);
    layout.axes[layout.rank++] = (MnAxis){count, count, {1, 1, 1, 1}};
    MnRequest whole = dense_view(array, IR_I32, &layout);
    whole.view.base += first * 4;
    whole.view.strides[0] = 0;
    whole.view.strides[1] = step * 4;
    for (int round = 0; round < 2; round++) {
        increment(rig, array, written);
        if (round)
            evict_all(rig);
        int64_t words = pdm_words(rig);
        acquire_and_check(rig, array, whole);
        CHECK_EQUAL(stays_on_machine, pdm_words(rig) == words);
    }
    check_on_host(rig, array, 0, array.allocation->size);
    array_free(rig, array);
}

static void test_relays(Rig *rig) {
    check_relay(rig, 3, 0, 3, 1, true);
    check_relay(rig, 130, 0, 130, 1, true);
    check_relay(rig, 20000, 5000, 150, 1, true);
    check_relay(rig, 20000, 19999, 90, -211, true);
    check_relay(rig, 70, 0, 71, 1, false);
    check_relay(rig, 140000, 9, 50, 1, false);
}

/* Each element is a plane of its own, and the store must not keep them all. */
static void test_many_planes(Rig *rig) {
    enum { COUNT = 2100 };
    MnLayout layout = automatic_layout(rig, (MnGrid){1, {1}});
    Array array = array_new(rig, COUNT * 8);
    for (int i = 0; i < COUNT; i++) {
        MnRequest element = dense_view(array, IR_I64, &layout);
        element.view.base += 8 * i;
        element.is_written = element.is_overwritten = true;
        CHECK(mn_store_acquire(rig->store, &element, 1));
        mn_stream_printf(rig->stream, 1, "immu i\"%d\" $nowrite", i);
        mn_stream_printf(rig->stream, 1, "lpassa $aluf $l%c%d", element.bank == MN_LM0 ? 'm' : 'n', 2 * element.origin);
        mn_store_commit(rig->store, &element, 1);
        mn_cell_to_memory(IR_I64, (MnCell)i << 32, array.expected + 8 * i);
    }
    CHECK(memcmp((void *)array.allocation->start, array.expected, 16) == 0);
    check_on_host(rig, array, 0, COUNT * 8);
    array_free(rig, array);
}

int main(void) {
    for (int generation = 1; generation <= 2; generation++) {
        Rig *rig = rig_open(generation);
        test_banks(rig);
        test_dram(rig);
        test_cleared_array(rig);
        test_relays(rig);
        if (generation == 2) {
            test_broadcast(rig);
            test_many_planes(rig);
        }
        rig_close(rig);
    }
    return 0;
}
