// ranks: 1 2 3 4
// with: parts/field.c
// The ways in which C declares an aligned array, and names it.
#include "check.h"
#include "parts/field.h"
#include <xmp.h>

#if !defined _XCALABLEMP
#error "-fxmp must define _XCALABLEMP"
#endif

#define AT(array, i, j) ((array)[i])[j]
#define FIELD field
/* These must leave the directives' own words alone. */
#define block 3
#define width 1

_Static_assert(sizeof field == sizeof(double[HEIGHT][WIDTH]), "the global size");

typedef struct Point {
    int x, y;
} Point;
typedef Point Pair[2];

#pragma xmp template line[WIDTH]
#pragma xmp distribute line[block] onto p

static void in_another_file(void) {
    make_field(7);
#pragma xmp reflect(FIELD) width(0, width)
#pragma xmp loop on fixed[:][j]
    for (int j = 1; j < WIDTH; j++)
        CHECK_EQUAL(block * WIDTH + j - 1, AT(FIELD, block, j - 1));
    CHECK_EQUAL(29 * 30 / 2, sum_of(field));
    CHECK(sizeof field == HEIGHT * WIDTH * sizeof(double) && sizeof(field[0]) == WIDTH * sizeof field[0][0]);
    long all[7];
#pragma xmp gmove
    all[:] = samples[:];
    CHECK(all[0] == 0 && all[5] == 5 && all[6] == 6);
}

static void swapped_pointers(int rows) {
#pragma xmp template t[rows][WIDTH]
#pragma xmp distribute t[*][block] onto p
    int (*old)[WIDTH], (*new)[WIDTH] = NULL;
#pragma xmp align [i][j] with t[i][j] :: old, new
#pragma xmp shadow [0][1] :: old, new
    old = (int (*)[WIDTH])xmp_malloc(xmp_desc_of(old), rows, WIDTH);
    new = xmp_malloc(xmp_desc_of(new), rows, WIDTH);
#pragma xmp array on t[:][0]
    old[:][0] = 9;
    for (int step = 0; step < 3; step++) {
#pragma xmp reflect(old) width(0, /periodic/1)
#pragma xmp loop on t[i][j]
        for (int i = 0; i < rows; i++)
            for (int j = 0; j < WIDTH; j++)
                new[i][j] = old[i][j - 1];
        int (*kept)[WIDTH] = old;
        old = new;
        new = kept;
    }
#pragma xmp loop on t[i][j]
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < WIDTH; j++)
            CHECK_EQUAL(j == 3 ? 9 : 0, old[i][j]);
    free(old);
    free(new);
}

static int count_calls(void) {
    static int calls[WIDTH];
#pragma xmp align calls[i] with line[i]
    int total = 0;
#pragma xmp loop on line[i] reduction(+:total)
    for (int i = 0; i < WIDTH; i++)
        total += ++calls[i];
    return total;
}

static void fill_row(int *row, int count, int value) {
    for (int i = 0; i < count; i++)
        row[i] = value + i;
}

static int last_of(int *passed) {
#pragma xmp align passed[i] with line[i]
    int last = 0;
#pragma xmp gmove
    last = passed[WIDTH - 1];
    return last;
}

/* The check of a parameter must accept a row, and storage that an array with another layout had before. */
static void arguments_that_fit(void) {
    int table[2][WIDTH], *first, *second;
#pragma xmp align table[*][i] with line[i]
#pragma xmp align [i] with line[i] :: first, second
#pragma xmp shadow first[0:1]
    table[:][:] = 4;
    CHECK_EQUAL(4, last_of(table[0]));
    for (int round = 0; round < 16; round++) {
        first = xmp_malloc(xmp_desc_of(first), WIDTH);
        free(first);
        second = xmp_malloc(xmp_desc_of(second), WIDTH);
        CHECK_EQUAL(0, last_of(second));
        free(second);
    }
}

static void rows_and_records(int n) {
    int before = 1, rows[WIDTH][n], self[WIDTH], after = 2;
    Pair pairs[WIDTH];
#pragma xmp align rows[i][*] with line[i]
#pragma xmp align pairs[i][*] with line[i]
#pragma xmp align self[i] with line[i]
#pragma xmp loop on line[i]
    for (int i = 0; i < WIDTH; i++) {
        self[i] = i;
        __asm__("" : "+r"(self[i]));
        fill_row(rows[self[i]], n, 10 * i);
        (&pairs[i][1])->y = rows[i][n - 1];
        int self = before + after;
        pairs[i][1].x = self;
    }
    Point point;
#pragma xmp gmove
    point = pairs[4][1];
    CHECK(point.x == 3 && point.y == 40 + n - 1);
    CHECK_EQUAL(WIDTH - 1, last_of(self));
    int size = 0;
    CHECK(xmp_nodes_size(xmp_desc_of(p), 1, &size) == 0 && size == xmp_num_nodes());
    CHECK(xmp_array_ubound(xmp_desc_of(rows), 2, &size) == 0 && size == n - 1);
}

int main(void) {
    in_another_file();
    swapped_pointers(2);
    swapped_pointers(3);
    CHECK_EQUAL(WIDTH, count_calls());
    CHECK_EQUAL(2 * WIDTH, count_calls());
    arguments_that_fit();
    rows_and_records(3);
    return 0;
}
