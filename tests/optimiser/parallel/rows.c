// Tables of pointers to rows, some of which may be the same row or overlap.
// targets: host cuda
#include "../../run/parts/compare.h"

#include <string.h>

enum { ROWS = 40, COLUMNS = 50 };

typedef struct Grids {
    int cells[2 * ROWS * COLUMNS];
} Grids;

#define SMOOTH(to, from)                  \
    for (int i = 1; i < ROWS - 1; i++)    \
        for (int j = 0; j < columns; j++) \
            to[i][j] = (to[i][j] * 3 + from[i - 1][j] - from[i + 1][j]) % 1000;

static void check(int columns, int row_distance, int second_start) {
    static Grids want, got;
    int *a[ROWS], *b[ROWS], *cells = got.cells;
    EACH(i, 2 * ROWS * COLUMNS)
    want.cells[i] = got.cells[i] = SAMPLE(i);
    EACH(i, ROWS) {
        a[i] = want.cells + i * row_distance;
        b[i] = want.cells + second_start + i * COLUMNS;
    }
    SMOOTH(a, b)
#pragma acc data copy(cells [0:2 * ROWS * COLUMNS]) create(a, b)
        {
#pragma acc serial
            EACH(i, ROWS){a[i] = cells + i * row_distance;
    b[i] = cells + second_start + i * COLUMNS;
}
#pragma acc kernels
SMOOTH(a, b)
}
CHECK(!memcmp(&want, &got, sizeof want));
}

int main(void) {
    check(COLUMNS, COLUMNS, ROWS * COLUMNS);
    check(COLUMNS, COLUMNS - 1, ROWS * COLUMNS);
    check(COLUMNS, 0, ROWS * COLUMNS);
    check(COLUMNS, COLUMNS, 0);
}
