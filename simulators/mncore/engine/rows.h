/* A row is one long word in every PE. It stores its L1Bs only up to the last that differs from the one before, so
 * constants, broadcast data and arrays that fill few PEs cost little. Rows are shared and counted, so a copy costs
 * nothing. NULL is the row of zeros. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_ROWS_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_ROWS_H

#include "simulators/mncore/shape.h"

#include <stddef.h>
#include <stdint.h>

typedef struct Row {
    int length; /* Later L1Bs equal the last of these. */
    int references;
    int size_class; /* It has room for 2^size_class L1Bs. */
    struct Row *next_free;
    _Alignas(64) uint64_t lanes[][L1B_PES];
} Row;

/* The two long words of the PEs' data path. */
typedef struct Bus {
    Row *high, *low;
} Bus;

enum { ROW_SIZE_CLASSES = 8, MAX_HELD_ROWS = 1024, MAX_KERNEL_INPUTS = MATRIX_ROWS + 3, MAX_KERNEL_OUTPUTS = 2 };

typedef struct Rows {
    int l1bs;
    char *unused;
    Row *free[ROW_SIZE_CLASSES];
    int held_count;
    Row *held[MAX_HELD_ROWS];
} Rows;

/* The memory for so many stored rows, whatever their lengths. Most of it is never touched. */
size_t rows_memory_size(int l1bs, size_t count);
void rows_init(Rows *rows, int l1bs, void *memory);

/* A held row stays alive and unchanged until rows_release_held. Every function that returns a new row holds it. */
Row *row_hold(Rows *rows, Row *row);
void rows_release_held(Rows *rows);

void row_store(Rows *rows, Row **slot, Row *row);

/* The caller fills the lanes, and passes the row to row_finish, which returns what to use in its place. */
Row *row_begin(Rows *rows, int length);
Row *row_finish(Row *row);

/* Makes the row in `slot` one that has no other user and at least this length, to be changed in place. */
Row *row_own(Rows *rows, Row **slot, int length);

Row *row_constant(Rows *rows, uint64_t value);
bool row_is_constant(const Row *row);

static inline int row_length(const Row *row) {
    return row ? row->length : 1;
}

static inline const uint64_t *row_lanes(const Row *row, int l1b) {
    static _Alignas(64) const uint64_t zeros[L1B_PES];
    return !row ? zeros : row->lanes[l1b < row->length ? l1b : row->length - 1];
}

/* Computes the lanes of one L1B from those of the same L1B. */
typedef void Kernel(const void *context, const uint64_t *const in[], uint64_t *const out[]);

void rows_map(Rows *rows, Kernel *kernel, const void *context, Row *const inputs[], int input_count, Row *outputs[],
              int output_count);

/* For a kernel with one output. The inputs follow the context. */
#define ROW_MAP(rows, kernel, context, ...) \
    row_map(rows, kernel, context, (Row *[]){__VA_ARGS__}, sizeof((Row *[]){__VA_ARGS__}) / sizeof(Row *))
Row *row_map(Rows *rows, Kernel *kernel, const void *context, Row *const inputs[], int input_count);

/* In each L1B, lane i of the result is lane from[i] of `row`. */
Row *row_shuffled(Rows *rows, Row *row, const uint8_t from[L1B_PES]);

#endif
