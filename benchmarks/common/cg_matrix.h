/* NPB CG's matrix: the sum over i of w(i) v(i) v(i)^T, plus (rcond - shift) times the identity. Each v(i) is a random
 * sparse vector whose element i is 1/2, and the weights w(i) fall geometrically from 1 to rcond. */
#ifndef ACCC_BENCHMARKS_CG_MATRIX_H
#define ACCC_BENCHMARKS_CG_MATRIX_H

#include "harness.h"
#include "npb_random.h"

#include <math.h>

#define CG_RCOND 0.1

/* Square, in compressed rows: row i has the entries from row_start[i] up to row_start[i + 1]. */
typedef struct SparseMatrix {
    int order;
    int *row_start;
    int *column;
    double *value;
} SparseMatrix;

static inline SparseMatrix matrix_new(int order, int capacity) {
    SparseMatrix matrix = {order, NEW_ARRAY(int, order + 1), NEW_ARRAY(int, capacity), NEW_ARRAY(double, capacity)};
    return matrix;
}

static inline void matrix_free(SparseMatrix *matrix) {
    free(matrix->row_start);
    free(matrix->column);
    free(matrix->value);
}

/* The entry from `first` up to `end` that lies in the column, or `end`. */
static inline int find_entry(const SparseMatrix *matrix, int first, int end, int column) {
    while (first < end && matrix->column[first] != column)
        first++;
    return first;
}

/* Row i is v(i). NPB fixes the order of the draws: one is discarded, then each element takes a value and a position.
 * Positions range up to a power of two, and one that is too large or already taken wastes both draws. */
static inline SparseMatrix random_vectors(int order, int random_elements) {
    SparseMatrix vectors = matrix_new(order, order * (random_elements + 1));
    int range = 2;
    while (range < order)
        range *= 2;
    uint64_t state = NPB_SEED;
    npb_random(&state);
    for (int i = 0; i < order; i++) {
        int first = vectors.row_start[i], end = first;
        while (end < first + random_elements) {
            vectors.value[end] = npb_random(&state);
            vectors.column[end] = (int)(range * npb_random(&state));
            if (vectors.column[end] < order && find_entry(&vectors, first, end, vectors.column[end]) == end)
                end++;
        }
        int diagonal = find_entry(&vectors, first, end, i);
        vectors.column[diagonal] = i;
        vectors.value[diagonal] = 0.5;
        vectors.row_start[i + 1] = diagonal == end ? end + 1 : end;
    }
    return vectors;
}

/* The columns of each row of the result are in ascending order. */
static inline SparseMatrix transposed(const SparseMatrix *matrix) {
    int order = matrix->order, entries = matrix->row_start[order];
    SparseMatrix result = matrix_new(order, entries);
    for (int k = 0; k < entries; k++)
        result.row_start[matrix->column[k] + 1]++;
    for (int i = 0; i < order; i++)
        result.row_start[i + 1] += result.row_start[i];
    int *filled = NEW_ARRAY(int, order);
    for (int i = 0; i < order; i++)
        for (int k = matrix->row_start[i]; k < matrix->row_start[i + 1]; k++) {
            int row = matrix->column[k], entry = result.row_start[row] + filled[row]++;
            result.column[entry] = i;
            result.value[entry] = matrix->value[k];
        }
    free(filled);
    return result;
}

/* Adds a multiple of one of `vectors` to the last row of `sum`. entry_of[c] is the newest entry of column c. */
static inline void add_to_row(SparseMatrix *sum, int row, int *entry_of, double factor, const SparseMatrix *vectors,
                              int vector) {
    for (int k = vectors->row_start[vector]; k < vectors->row_start[vector + 1]; k++) {
        int column = vectors->column[k];
        if (entry_of[column] < sum->row_start[row]) {
            entry_of[column] = sum->row_start[row + 1]++;
            sum->column[entry_of[column]] = column;
        }
        sum->value[entry_of[column]] += factor * vectors->value[k];
    }
}

/* The whole matrix, but with the columns of each row in no particular order. */
static inline SparseMatrix sum_of_outer_products(const SparseMatrix *vectors, int longest_vector, double shift) {
    int order = vectors->order;
    SparseMatrix sum = matrix_new(order, order * longest_vector * longest_vector);
    SparseMatrix by_position = transposed(vectors);
    int *entry_of = NEW_ARRAY(int, order);
    for (int i = 0; i < order; i++)
        entry_of[i] = -1;
    for (int row = 0; row < order; row++) {
        sum.row_start[row + 1] = sum.row_start[row];
        for (int k = by_position.row_start[row]; k < by_position.row_start[row + 1]; k++) {
            int vector = by_position.column[k];
            double weight = pow(CG_RCOND, (double)vector / order);
            add_to_row(&sum, row, entry_of, weight * by_position.value[k], vectors, vector);
        }
        sum.value[entry_of[row]] += CG_RCOND - shift;
    }
    free(entry_of);
    matrix_free(&by_position);
    return sum;
}

static inline SparseMatrix cg_matrix(int order, int random_elements, double shift) {
    SparseMatrix vectors = random_vectors(order, random_elements);
    SparseMatrix unsorted = sum_of_outer_products(&vectors, random_elements + 1, shift);
    /* It is symmetric, so transposing only sorts its rows. */
    SparseMatrix matrix = transposed(&unsorted);
    matrix_free(&unsorted);
    matrix_free(&vectors);
    return matrix;
}

#endif
