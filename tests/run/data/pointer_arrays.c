/* Rectangular sections of arrays whose rows are reached through pointers. */
#include "../parts/compare.h"

enum { ROWS = 6, COLUMNS = 11 };

static double **separate_rows(void) {
    double **rows = malloc(ROWS * sizeof *rows);
    CHECK(rows);
    EACH(i, ROWS) {
        rows[i] = calloc(COLUMNS, sizeof **rows);
        CHECK(rows[i]);
    }
    return rows;
}

static void check_and_free(double **rows, double factor, int margin) {
    EACH(i, ROWS) {
        EACH(j, COLUMNS)
            CHECK_EQUAL(i >= margin && j >= margin ? factor * (i * COLUMNS + j) : 0, rows[i][j]);
        free(rows[i]);
    }
    free(rows);
}

static void with_lower_bounds(int margin) {
    double **rows = separate_rows();
#pragma acc parallel loop collapse(2) copy(rows[margin:ROWS - margin][margin:COLUMNS - margin])
    for (int i = margin; i < ROWS; i++)
        for (int j = margin; j < COLUMNS; j++)
            rows[i][j] += i * COLUMNS + j;
    check_and_free(rows, 1, margin);
}

static void entered_and_updated(void) {
    double **rows = separate_rows();
#pragma acc enter data create(rows[0:ROWS][0:COLUMNS])
    EACH(n, ROWS * COLUMNS)
        rows[n / COLUMNS][n % COLUMNS] = n;
#pragma acc update device(rows[0:ROWS][0:COLUMNS])
#pragma acc parallel loop present(rows[0:ROWS][0:COLUMNS])
    for (int i = 0; i < ROWS; i++) {
        double *row = rows[i];
#pragma acc loop
        for (int j = 0; j < COLUMNS; j++)
            row[j] *= 3;
    }
#pragma acc update self(rows[0:ROWS][0:COLUMNS])
#pragma acc exit data delete (rows[0:ROWS][0:COLUMNS])
    check_and_free(rows, 3, 0);
}

static void three_levels_over_one_block(void) {
    int block[2 * ROWS * COLUMNS] = {0}, *rows[2 * ROWS], **planes[2] = {rows, rows + ROWS};
    EACH(i, 2 * ROWS)
        rows[i] = block + i * COLUMNS;
#pragma acc parallel loop collapse(3) copy(planes[0:2][0:ROWS][0:COLUMNS])
    for (int p = 0; p < 2; p++)
        for (int i = 0; i < ROWS; i++)
            for (int j = 0; j < COLUMNS; j++)
                planes[p][i][j] = (p * ROWS + i) * COLUMNS + j;
    EACH(n, 2 * ROWS * COLUMNS)
        CHECK_EQUAL(n, block[n]);
    CHECK(planes[1] == rows + ROWS && rows[1] == block + COLUMNS);
}

int main(void) {
    with_lower_bounds(0);
    with_lower_bounds(2);
    entered_and_updated();
    three_levels_over_one_block();
}
