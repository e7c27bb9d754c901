/* Random reads and writes of one array by the host, by views that overlap in any way, and by tables. */
#include "rig.h"

enum { SIZE = 1 << 16, REQUEST_COUNT = 4, ACTIONS = 24 };

static IrTypeKind random_type(void) {
    static const IrTypeKind types[] = {IR_U8, IR_I16, IR_I32, IR_I64};
    return types[random_below(COUNT_OF(types))];
}

/* No two of its cells are one address. It may run past the array, backwards, or with gaps. */
static MnRequest random_view(const Rig *rig, Array array) {
    MnLayout layout = random_layout(rig, 1 + random_below(3), 3, 2);
    MnRequest request = dense_view(array, random_type(), &layout);
    MnView *view = &request.view;
    int spacing = 1 + random_below(2);
    view->base += random_below(SIZE / 16);
    for (int axis = 0; axis < layout.rank; axis++) {
        view->strides[axis] *= spacing;
        view->first[axis] = random_below(3) - 1;
        view->end[axis] += random_below(3) - 1;
        if (random_below(4) == 0) {
            view->base += view->strides[axis] * (layout.axes[axis].extent - 1);
            view->strides[axis] *= -1;
        }
    }
    return request;
}

/* Its addresses are distinct, or 0. */
static MnRequest random_table(Array array) {
    MnTable *table = mn_table_new(1 + random_below(6), 1 + random_below(random_below(2) ? 20 : 1300));
    for (int i = 0, first = random_below(SIZE); i < table->slot_count * table->pe_count; i++)
        table->words[i] = random_below(8) ? array.allocation->start + (first + i * 37) % (SIZE / 8) * 8 : 0;
    return (MnRequest){.contents = MN_OF_ADDRESSES, .type = random_type(), .table = table};
}

static MnRequest for_reading(MnRequest request) {
    MnView *view = &request.view;
    view->has_corners = random_below(2);
    for (int axis = 0; axis < view->layout.rank; axis++) {
        view->halo.below[axis] = random_below(2);
        view->halo.above[axis] = random_below(2);
        if (random_below(8) == 0)
            view->strides[axis] = 0;
    }
    return request;
}

static void act(Rig *rig, Array array, const MnRequest *requests) {
    MnRequest request = requests[random_below(REQUEST_COUNT)];
    int offset = random_below(SIZE / 8), size = 1 + random_below(random_below(2) ? 16 : SIZE - offset);
    uint64_t version = array.allocation->version;
    int action = random_below(16);
    if (action < 6) {
        increment(rig, array, request);
    } else if (action < 12) {
        acquire_and_check(rig, array, for_reading(request));
    } else if (action < 14) {
        check_on_host(rig, array, offset, size);
    } else if (action < 15) {
        write_from_host(rig, array, offset, size);
        CHECK(array.allocation->version != version);
    } else {
        evict_all(rig);
    }
    CHECK(action < 6 || action == 14 || array.allocation->version == version);
}

static void test_random_actions(Rig *rig) {
    Array array = array_new(rig, SIZE);
    MnRequest requests[REQUEST_COUNT] = {random_table(array)};
    for (int i = 1; i < REQUEST_COUNT; i++)
        requests[i] = random_view(rig, array);
    for (int i = 0; i < ACTIONS; i++)
        act(rig, array, requests);
    check_on_host(rig, array, 0, SIZE);
    mn_table_release(requests[0].table);
    array_free(rig, array);
}

/* A grid, and thin parts of it that have planes of their own. */
static void test_boundaries(Rig *rig, int action_count) {
    enum { SIDE = 200, ROW = SIDE * 2 };
    MnLayout square = automatic_layout(rig, (MnGrid){2, {SIDE, SIDE}}),
             line = automatic_layout(rig, (MnGrid){1, {SIDE}});
    Array array = array_new(rig, SIDE * ROW);
    MnRequest requests[] = {dense_view(array, IR_I16, &square), dense_view(array, IR_I16, &line),
                            dense_view(array, IR_I16, &line), dense_view(array, IR_I16, &square)};
    requests[1].view.base += (SIDE - 1) * ROW;
    requests[2].view.strides[0] = ROW;
    int64_t words = 0;
    for (int round = 0; round < 2; round++) {
        words = pdm_words(rig);
        for (int i = 0; i < 3; i++)
            increment(rig, array, requests[i]);
        write_from_host(rig, array, 7 * ROW, ROW);
        acquire_and_check(rig, array, requests[0]);
    }
    CHECK(pdm_words(rig) - words < SIDE * SIDE);

    /* It shares two rows with the first. */
    requests[3].view.base -= (SIDE - 2) * ROW;
    for (int i = 0; i < action_count; i++)
        act(rig, array, requests);
    check_on_host(rig, array, 0, SIDE * ROW);
    array_free(rig, array);
}

static void test_reader_keeps_old_values(Rig *rig) {
    MnLayout layout = automatic_layout(rig, (MnGrid){1, {100}});
    Array array = array_new(rig, 800);
    MnRequest requests[] = {dense_view(array, IR_I64, &layout), dense_view(array, IR_I64, &layout)};
    uint64_t version = array.allocation->version;
    increment(rig, array, requests[0]);
    CHECK(array.allocation->version != version);
    requests[1].is_written = true;
    CHECK(mn_store_acquire(rig->store, requests, 2));
    CHECK(requests[0].plane != requests[1].plane);
    check_plane(rig, array, &requests[0]);
    check_plane(rig, array, &requests[1]);
    mn_store_commit(rig->store, requests, 2);
    array_free(rig, array);
}

/* A plane holds doubles, but cells that no code changes must come back whole. */
static void test_long_doubles(Rig *rig) {
    MnLayout layout = automatic_layout(rig, (MnGrid){1, {2}});
    Array array = array_new(rig, 2 * sizeof(long double));
    long double *values = (long double *)array.allocation->start;
    values[0] = values[1] = 1.0L / 3;
    MnRequest request = dense_view(array, IR_F80, &layout);
    request.is_written = true;
    CHECK(mn_store_acquire(rig->store, &request, 1));
    mn_store_commit(rig->store, &request, 1);
    mn_store_before_read(rig->store, array.allocation->start, array.allocation->size);
    CHECK(values[1] == 1.0L / 3);
    array_free(rig, array);
}

int main(int argc, char **argv) {
    int rounds = argc > 1 ? atoi(argv[1]) : 12;
    for (int generation = 1; generation <= 2; generation++) {
        Rig *rig = rig_open(generation);
        for (int round = 0; round < rounds * generation; round++)
            test_random_actions(rig);
        test_boundaries(rig, rounds * 10);
        test_reader_keeps_old_values(rig);
        test_long_doubles(rig);
        rig_close(rig);
    }
    return 0;
}
