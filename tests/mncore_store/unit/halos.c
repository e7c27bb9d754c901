/* Halos are right under any layout, and stay on the machine. */
#include "rig.h"

static int64_t cell_count(const MnLayout *layout) {
    int64_t count = 1;
    for (int axis = 0; axis < layout->rank; axis++)
        count *= layout->axes[axis].extent;
    return count;
}

static void check_exchange(Rig *rig, const MnLayout *layout, MnHalo halo) {
    Array array = array_new(rig, cell_count(layout) * 4);
    MnRequest plain = dense_view(array, IR_I32, layout), with_halo = plain;
    with_halo.view.halo = halo;
    increment(rig, array, plain);
    int64_t words = pdm_words(rig);
    acquire_and_check(rig, array, with_halo);
    with_halo.view.has_corners = true;
    acquire_and_check(rig, array, with_halo);
    CHECK_EQUAL(words, pdm_words(rig));

    int64_t steps = mn_stream_steps(rig->stream);
    CHECK(mn_store_acquire(rig->store, &with_halo, 1));
    CHECK_EQUAL(steps, mn_stream_steps(rig->stream));
    array_free(rig, array);
}

static void test_random_layouts(Rig *rig, int count) {
    for (int i = 0; i < count; i++) {
        MnLayout layout = random_layout(rig, 1 + i % 3, 4, 8);
        MnHalo halo = {0};
        for (int axis = 0; axis < layout.rank; axis++) {
            halo.below[axis] = random_below(layout.axes[axis].block > 1 ? 3 : 2);
            halo.above[axis] = random_below(2);
        }
        check_exchange(rig, &layout, halo);
    }
}

/* The first axis has these units, and faces that take several batches, are folded, or overflow L2BM. */
static void check_large_faces(Rig *rig, int l2bs, int l1bs, int mabs, int pes, int face) {
    MnLayout layout = {2, {{.block = 1, .units = {l2bs, l1bs, mabs, pes}}, {.block = face, .units = {2, 2, 2, 1}}}};
    for (int axis = 0; axis < layout.rank; axis++)
        layout.axes[axis].extent = layout.axes[axis].block * mn_axis_units(&layout.axes[axis]);
    check_exchange(rig, &layout, (MnHalo){.below = {1}, .above = {1}});
}

/* Tiles of one array, as for a stencil that is too large for LM. */
static void check_tiles(Rig *rig, MnLayout layout) {
    enum { TILE_COUNT = 3 };
    int64_t side = layout.axes[0].extent, tile_cells = cell_count(&layout);
    Array array = array_new(rig, TILE_COUNT * tile_cells * 8);
    MnRequest tiles[TILE_COUNT];
    for (int i = 0; i < TILE_COUNT; i++) {
        tiles[i] = dense_view(array, IR_I64, &layout);
        tiles[i].view.base += i * tile_cells * 8;
        tiles[i].view.first[0] = -i * side;
        tiles[i].view.end[0] = (TILE_COUNT - i) * side;
    }
    for (int sweep = 0; sweep < 3; sweep++) {
        int64_t words = pdm_words(rig);
        for (int i = 0; i < TILE_COUNT; i++) {
            increment(rig, array, tiles[i]);
            evict_all(rig);
        }
        for (int i = 0; i < TILE_COUNT; i++) {
            MnRequest with_halo = tiles[i];
            with_halo.view.halo = (MnHalo){{1, 1, 1}, {1, 1, 1}};
            with_halo.view.has_corners = sweep == 1;
            acquire_and_check(rig, array, with_halo);
            evict_all(rig);
        }
        CHECK(sweep == 0 || pdm_words(rig) - words < TILE_COUNT * tile_cells);
    }
    check_on_host(rig, array, 0, array.allocation->size);
    array_free(rig, array);
}

int main(void) {
    for (int generation = 1; generation <= 2; generation++) {
        Rig *rig = rig_open(generation);
        test_random_layouts(rig, generation == 1 ? 15 : 45);
        check_large_faces(rig, 2 * (3 - generation), 1, 1, 2, 70);
        if (generation == 2) {
            check_large_faces(rig, 4, 1, 8, 4, 70);
            check_large_faces(rig, 2, 2, 4, 1, 27);
            check_large_faces(rig, 1, 4, 2, 2, 83);
            check_tiles(rig, automatic_layout(rig, (MnGrid){3, {32, 32, 32}}));
            check_tiles(rig, (MnLayout){2, {{64, 2, {1, 1, 8, 4}}, {2048, 16, {8, 8, 2, 1}}}});
        }
        rig_close(rig);
    }
    return 0;
}
