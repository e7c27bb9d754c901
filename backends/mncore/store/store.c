/* Allocations, and the host's access to them. */
#include "backends/mncore/store/coherence.h"
#include "backends/mncore/store/image.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

MnStore *mn_store_open(MnStream *stream) {
    MnStore *store = mn_allocate(1, sizeof *store);
    store->stream = stream;
    TAILQ_INIT(&store->planes);
    TAILQ_INIT(&store->in_dram);
    return store;
}

void mn_store_close(MnStore *store) {
    while (!TAILQ_EMPTY(&store->planes))
        mn_plane_free(store, TAILQ_FIRST(&store->planes));
    while (store->image_count)
        mn_image_free(store, store->images[store->image_count - 1]);
    free(store->images);
    free(store);
}

MnStream *mn_store_stream(MnStore *store) {
    return store->stream;
}

static void give_up_bytes(MnStore *store, uintptr_t address, int64_t size) {
    MnReach bytes = mn_reach_of_bytes(address, size);
    mn_update_images(store, &bytes, NULL);
    mn_note_change(store, &bytes, NULL);
}

uintptr_t mn_store_allocate(MnStore *store, int64_t size) {
    MnImage *image = mn_image_new(size);
    if (!image)
        return 0;
    /* A table may have had addresses here while they were in no allocation. */
    give_up_bytes(store, image->allocation.start, size);
    mn_image_add(store, image);
    return image->allocation.start;
}

void mn_store_release(MnStore *store, uintptr_t start) {
    MnImage *image = mn_image_holding(store, start, 1);
    assert(image && image->allocation.start == start);
    mn_discard_views(store, &image->allocation);
    mn_store_before_overwrite(store, start, image->allocation.size);
    mn_image_free(store, image);
}

void mn_store_before_read(MnStore *store, uintptr_t address, int64_t size) {
    MnReach bytes = mn_reach_of_bytes(address, size);
    mn_update_images(store, &bytes, NULL);
}

void mn_store_before_write(MnStore *store, uintptr_t address, int64_t size) {
    give_up_bytes(store, address, size);
    MnImage *image = mn_image_holding(store, address, size);
    assert(image);
    image->is_blank = false;
}

void mn_store_before_overwrite(MnStore *store, uintptr_t address, int64_t size) {
    MnReach bytes = mn_reach_of_bytes(address, size);
    mn_discard_within(store, &bytes);
    mn_store_before_write(store, address, size);
}

void mn_store_clear(MnStore *store, uintptr_t address, int64_t size) {
    MnReach bytes = mn_reach_of_bytes(address, size);
    mn_discard_within(store, &bytes);
    give_up_bytes(store, address, size);
    MnImage *image = mn_image_holding(store, address, size);
    assert(image);
    if (!image->is_blank)
        memset((void *)address, 0, size);
    image->is_blank |= size == image->allocation.size;
}

static void check_blocks_fit(MnStore *store, const char *name, const int64_t *extents, const MnWish *wish) {
    MnGrid grid = {.rank = wish->rank};
    memcpy(grid.extents, extents, wish->rank * sizeof *extents);
    MnLayout layout = mn_layout_choose(mn_stream_pe_count(store->stream), &grid, wish);
    double size = 1;
    for (int axis = 0; axis < wish->rank; axis++)
        size *= (double)layout.axes[axis].block + wish->shadow.below[axis] + wish->shadow.above[axis];
    if (size <= MN_LM_SIZE)
        return;
    Arena arena = {0};
    Buffer text = buffer_new(&arena);
    mn_layout_describe(&layout, &text);
    mn_fail(store->stream,
            "the layout that the clauses give '%s' (%s) does not fit: a block%s takes %.0f long words of a PE, whose "
            "memories hold %d each; spread it over more units, or drop the l2, l1, mab and pe clauses, and it will be "
            "tiled through DRAM",
            name, text.bytes, wish->has_shadow ? " with its shadow" : "", size, MN_LM_SIZE);
}

void mn_store_wish(MnStore *store, uintptr_t address, const char *name, const int64_t *extents, const MnWish *wish) {
    MnImage *image = mn_image_holding(store, address, 1);
    assert(image);
    mn_wish_merge(&image->allocation.wish, wish);
    if (extents && mn_wish_names_a_level(&image->allocation.wish))
        check_blocks_fit(store, name, extents, &image->allocation.wish);
}
