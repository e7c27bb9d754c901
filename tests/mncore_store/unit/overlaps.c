/* Whether two views share a byte, against a count of their bytes. */
#include "rig.h"

#include <string.h>

enum { SIZE = 4096 };

static MnRequest random_view(const MnAllocation *allocation) {
    static const IrTypeKind types[] = {IR_U8, IR_I32, IR_F64};
    MnRequest request = {.contents = MN_OF_VIEW, .type = types[random_below(COUNT_OF(types))]};
    MnView *view = &request.view;
    *view = (MnView){allocation, allocation->start + SIZE / 2 + random_below(64), .layout.rank = 2};
    for (int axis = 0; axis < view->layout.rank; axis++) {
        view->strides[axis] = (random_below(21) - 10) * (random_below(2) ? 8 : 3);
        view->layout.axes[axis].extent = 1 + random_below(4);
        view->halo.above[axis] = random_below(2);
        view->first[axis] = random_below(2);
        view->end[axis] = 1 + random_below(5);
    }
    return request;
}

static bool has_cell(const MnView *view, int axis, int at) {
    return !view->strides[axis] || (at >= view->first[axis] && at < view->end[axis]);
}

static void mark_bytes(const MnRequest *request, bool *bytes) {
    const MnView *view = &request->view;
    memset(bytes, false, SIZE);
    for (int i = 0; i < view->layout.axes[0].extent + view->halo.above[0]; i++)
        for (int j = 0; j < view->layout.axes[1].extent + view->halo.above[1]; j++)
            if (has_cell(view, 0, i) && has_cell(view, 1, j))
                memset(bytes + (view->base - view->allocation->start) + i * view->strides[0] + j * view->strides[1],
                       true, mn_type_size(request->type));
}

static void test_small_views(void) {
    const MnAllocation allocation = {.start = 1 << 20, .size = SIZE};
    int meetings = 0, trials = 5000;
    for (int trial = 0; trial < trials; trial++) {
        MnRequest a = random_view(&allocation), b = random_view(&allocation);
        bool of_a[SIZE], of_b[SIZE], meet = false;
        mark_bytes(&a, of_a);
        mark_bytes(&b, of_b);
        for (int i = 0; i < SIZE; i++)
            meet |= of_a[i] && of_b[i];
        CHECK_EQUAL(meet, mn_requests_overlap(&a, &b));
        meetings += meet;
    }
    CHECK(meetings > trials / 20 && meetings < trials - trials / 20);
}

static void test_large_views_and_tables(void) {
    const MnAllocation allocation = {.start = 1 << 20, .size = INT64_C(1) << 40};
    MnLayout layout = {3, {{.extent = 1000}, {.extent = 1000}, {.extent = 1000}}};
    MnRequest real = dense_view((Array){.allocation = &allocation}, IR_F80, &layout);
    real.type = IR_F64;
    MnRequest imaginary = real;
    imaginary.view.base += 8;
    CHECK(!mn_requests_overlap(&real, &imaginary));
    imaginary.view.base += 8;
    CHECK(mn_requests_overlap(&real, &imaginary));

    for (int offset = 0; offset <= 8; offset += 8) {
        MnRequest picked = {.contents = MN_OF_ADDRESSES, .type = IR_F64, .table = mn_table_new(1, 3)};
        picked.table->words[0] = allocation.start + 1600 + offset;
        picked.table->words[2] = allocation.start + 8;
        CHECK_EQUAL(offset == 0, mn_requests_overlap(&real, &picked));
        mn_table_release(picked.table);
    }
}

int main(void) {
    test_small_views();
    test_large_views_and_tables();
    return 0;
}
