/* Nests that are tiled as products, with sizes that leave part of every tile empty. */
#include "check.h"

#include <stdlib.h>

static int rows, columns, terms;
static double *a, *b, *c;

static void fill(int new_rows, int new_columns, int new_terms) {
    rows = new_rows;
    columns = new_columns;
    terms = new_terms;
    a = realloc(a, (rows * terms + 1) * sizeof *a);
    b = realloc(b, (terms * columns + 1) * sizeof *b);
    c = realloc(c, rows * columns * sizeof *c);
    for (int i = 0; i < rows * terms; i++)
        a[i] = i % 11 - 5;
    for (int i = 0; i < terms * columns; i++)
        b[i] = i % 13 - 6;
    for (int i = 0; i < rows * columns; i++)
        c[i] = i % 3;
}

/* c should be `kept` times what it was, plus the product. */
static int wrong_elements(int kept, int b_is_transposed) {
    int wrong = 0;
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++) {
            double sum = kept * ((i * columns + j) % 3);
            for (int k = 0; k < terms; k++)
                sum += a[i * terms + k] * b[b_is_transposed ? j * terms + k : k * columns + j];
            wrong += c[i * columns + j] != sum;
        }
    return wrong;
}

#define ARRAYS copyin(a[:rows * terms], b[:terms * columns]) copy(c[:rows * columns])

static void with_a_reduction(void) {
    double trace = 0, expected = 0;
#pragma acc parallel loop ARRAYS reduction(+ : trace)
    for (int i = 0; i < rows; i++) {
#pragma acc loop reduction(+ : trace)
        for (int j = 0; j < columns; j++) {
            double sum = 0, *place = &c[i * columns + j];
#pragma acc loop reduction(+ : sum)
            for (int k = 0; k < terms; k++)
                sum += a[i * terms + k] * b[k * columns + j];
            *place = sum;
            if (i == j)
                trace += sum;
        }
    }
    for (int i = 0; i < rows && i < columns; i++)
        expected += c[i * columns + i];
    CHECK_EQUAL(0, wrong_elements(0, 0));
    CHECK(trace == expected);
}

static void updated_in_memory(void) {
#pragma acc parallel loop collapse(2) ARRAYS
    for (int j = columns - 1; j >= 0; j--)
        for (int i = 0; i < rows; i++) {
            c[i * columns + j] *= 2;
            for (int k = 0; k < terms; k++) {
                int at = j * terms + k;
                c[i * columns + j] += a[i * terms + k] * b[at];
            }
        }
    CHECK_EQUAL(0, wrong_elements(2, 1));
}

static void with_a_tile_clause(void) {
#pragma acc parallel loop tile(32, 6) ARRAYS
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            for (int k = 0; k < terms; k++)
                c[i * columns + j] += a[i * terms + k] * b[k * columns + j];
    CHECK_EQUAL(0, wrong_elements(1, 0));
}

int main(void) {
    static const int sizes[][3] = {{1, 1, 5}, {5, 3, 0}, {130, 67, 35}, {397, 343, 9}};
    void (*const products[])(void) = {with_a_reduction, updated_in_memory, with_a_tile_clause};
    for (int size = 0; size < 4; size++)
        for (int form = 0; form < 3; form++) {
            fill(sizes[size][0], sizes[size][1], sizes[size][2]);
            products[form]();
        }
    return 0;
}
