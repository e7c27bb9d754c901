// Scattered elements of a device copy cross in either direction, and nothing else changes on either side.
// targets: cuda opencl pezy
// no-launches
#include "../../runtime/include/accc_cooperation.h"
#include "check.h"

#include <string.h>

enum { EDGE = 7, SIZE = EDGE * EDGE * EDGE * EDGE, UNTOUCHED = -1 };

static int data[SIZE], packed[SIZE], expected[SIZE];

typedef struct Shape {
    int first, counts[4], strides[4];
} Shape;

static int index_of(const Shape *shape, int position) {
    int index = shape->first;
    for (int i = 0; i < 4; i++) {
        index += position % shape->counts[i] * shape->strides[i];
        position /= shape->counts[i];
    }
    return index;
}

static void check_shape(const Shape *shape) {
    AcccLattice elements = {.start = &data[shape->first], .element_size = sizeof(int), .rank = 4};
    int count = 1;
    for (int i = 0; i < 4; i++) {
        count *= elements.counts[i] = shape->counts[i];
        elements.strides[i] = shape->strides[i] * (int)sizeof(int);
    }
    for (int i = 0; i < SIZE; i++)
        expected[i] = data[i] = i;
#pragma acc data copy(data)
    {
        memset(data, UNTOUCHED, sizeof data);
        accc_pack_present("data", &elements, packed);
        for (int i = 0; i < count; i++) {
            CHECK_EQUAL(packed[i], index_of(shape, i));
            expected[index_of(shape, i)] = packed[i] = SIZE + i;
        }
        accc_unpack_present("data", &elements, packed);
        for (int i = 0; i < SIZE; i++)
            CHECK_EQUAL(data[i], UNTOUCHED);
    }
    CHECK(memcmp(data, expected, sizeof data) == 0);
}

int main(void) {
    static const Shape shapes[] = {
        {343, {7, 7, 7, 1}, {1, 7, 49, 343}}, /* Contiguous. */
        {6, {1, 7, 7, 7}, {1, 7, 49, 343}},   /* One stride. */
        {58, {2, 5, 6, 1}, {1, 7, 49, 343}},  /* Rows in planes. */
        {401, {2, 5, 5, 6}, {1, 7, 49, 343}}, /* Up to the last plane. */
        {1, {3, 3, 2, 2}, {2, 14, 49, 686}},  /* No stride divides the next. */
        {0, {7, 7, 1, 1}, {7, 1, 49, 343}},   /* Transposed. */
        {0, {7, 0, 7, 1}, {1, 7, 49, 343}},   /* Empty. */
    };
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        check_shape(&shapes[i]);
    return 0;
}
