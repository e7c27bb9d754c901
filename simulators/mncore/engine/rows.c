#include "simulators/mncore/engine/rows.h"

#include "simulators/mncore/engine/lanes.h"

#include <assert.h>

enum { L1B_BYTES = L1B_PES * sizeof(uint64_t) };

_Static_assert(1 << (ROW_SIZE_CLASSES - 1) == MAX_L2BS * L2B_L1BS, "the largest class holds the larger machine");

static size_t class_bytes(int size_class) {
    return sizeof(Row) + ((size_t)L1B_BYTES << size_class);
}

size_t rows_memory_size(int l1bs, size_t count) {
    size_t one_of_each = 0;
    for (int size_class = 0; 1 << size_class <= l1bs; size_class++)
        one_of_each += class_bytes(size_class);
    return (count + MAX_HELD_ROWS) * one_of_each;
}

void rows_init(Rows *rows, int l1bs, void *memory) {
    *rows = (Rows){.l1bs = l1bs, .unused = memory};
}

/* The row that was freed last is the likeliest to be in the cache. */
static Row *allocate(Rows *rows, int length) {
    int size_class = length == 1 ? 0 : 32 - __builtin_clz(length - 1);
    Row *row = rows->free[size_class];
    if (row) {
        rows->free[size_class] = row->next_free;
    } else {
        row = (Row *)rows->unused;
        rows->unused += class_bytes(size_class);
    }
    *row = (Row){.length = length, .size_class = size_class};
    return row;
}

static void release(Rows *rows, Row *row) {
    if (!row || --row->references > 0)
        return;
    row->next_free = rows->free[row->size_class];
    rows->free[row->size_class] = row;
}

Row *row_hold(Rows *rows, Row *row) {
    if (row) {
        assert(rows->held_count < MAX_HELD_ROWS);
        row->references++;
        rows->held[rows->held_count++] = row;
    }
    return row;
}

void rows_release_held(Rows *rows) {
    while (rows->held_count > 0)
        release(rows, rows->held[--rows->held_count]);
}

void row_store(Rows *rows, Row **slot, Row *row) {
    if (row)
        row->references++;
    release(rows, *slot);
    *slot = row;
}

Row *row_begin(Rows *rows, int length) {
    return row_hold(rows, allocate(rows, length));
}

static bool lanes_equal(const uint64_t *a, const uint64_t *b) {
    return a[0] == b[0] && memcmp(a, b, L1B_BYTES) == 0;
}

Row *row_finish(Row *row) {
    while (row->length > 1 && lanes_equal(row->lanes[row->length - 1], row->lanes[row->length - 2]))
        row->length--;
    return row->length == 1 && lanes_equal(row->lanes[0], row_lanes(NULL, 0)) ? NULL : row;
}

Row *row_own(Rows *rows, Row **slot, int length) {
    Row *old = *slot, *row = old;
    int filled = row_length(old);
    length = length > filled ? length : filled;
    if (!old || old->references > 1 || length > 1 << old->size_class) {
        row = allocate(rows, length);
        filled = 0;
    }
    for (int l1b = filled; l1b < length; l1b++)
        memcpy(row->lanes[l1b], row_lanes(old, l1b), L1B_BYTES);
    row->length = length;
    row_store(rows, slot, row);
    return row;
}

Row *row_constant(Rows *rows, uint64_t value) {
    if (value == 0)
        return NULL;
    Row *row = row_begin(rows, 1);
    for (int lane = 0; lane < L1B_PES; lane++)
        row->lanes[0][lane] = value;
    return row;
}

bool row_is_constant(const Row *row) {
    return !row || (row->length == 1 && memcmp(row->lanes[0], row->lanes[0] + 1, L1B_BYTES - sizeof(uint64_t)) == 0);
}

void rows_map(Rows *rows, Kernel *kernel, const void *context, Row *const inputs[], int input_count, Row *outputs[],
              int output_count) {
    const uint64_t *in[MAX_KERNEL_INPUTS];
    uint64_t *out[MAX_KERNEL_OUTPUTS] = {NULL};
    int length = 1;
    for (int i = 0; i < input_count; i++)
        length = row_length(inputs[i]) > length ? row_length(inputs[i]) : length;
    for (int i = 0; i < output_count; i++)
        outputs[i] = row_begin(rows, length);
    for (int l1b = 0; l1b < length; l1b++) {
        for (int i = 0; i < input_count; i++)
            in[i] = row_lanes(inputs[i], l1b);
        for (int i = 0; i < output_count; i++)
            out[i] = outputs[i]->lanes[l1b];
        kernel(context, in, out);
    }
    for (int i = 0; i < output_count; i++)
        outputs[i] = row_finish(outputs[i]);
}

Row *row_map(Rows *rows, Kernel *kernel, const void *context, Row *const inputs[], int input_count) {
    Row *output;
    rows_map(rows, kernel, context, inputs, input_count, &output, 1);
    return output;
}

static void shuffle(KERNEL_PARAMETERS) {
    const uint8_t *from = context;
    const uint64_t *source = in[0];
    uint64_t *result = out[0];
#pragma GCC unroll 8
    for (int lane = 0; lane < L1B_PES; lane++)
        result[lane] = source[from[lane]];
}

Row *row_shuffled(Rows *rows, Row *row, const uint8_t from[L1B_PES]) {
    return row ? ROW_MAP(rows, shuffle, from, row) : NULL;
}
