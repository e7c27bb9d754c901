#include "check.h"

#include <string.h>
#include <xmp.h>

enum { ROWS = 13, COLUMNS = 6, STEPS = 24, MODULUS = 1009 };

static double share[1] = {0.5};
static int grid[ROWS][COLUMNS], next[ROWS][COLUMNS], column[ROWS];
#pragma xmp nodes p[*]
#pragma xmp gpunodes g[1] on p
#pragma xmp template t[ROWS + 2]
#pragma xmp distribute t[block] onto p
#pragma xmp gpudata t(share)
#pragma xmp align[i][*] with t[i + 1] ::grid, next
#pragma xmp align column[i] with t[i + 1]
#pragma xmp shadow grid[1 : 2][0]
#pragma xmp shadow column[*]

static int serial[ROWS][COLUMNS], serial_column[ROWS], fetched[ROWS][COLUMNS];

/* The nodes differ, since none needs to know another's share. */
static void move_share(void) {
    static const double shares[] = {0, 1, 0.5, 0.25, 0.8, 1, 0.34};
    static unsigned state = 1;
    state = state * 1103515245U + 12345U + (unsigned)xmp_node_num();
    share[0] = shares[(state >> 16) % (sizeof shares / sizeof *shares)];
}

static void step_serially(long *sum, int *most, int *counts) {
    int after[ROWS][COLUMNS];
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            after[i][j] = (serial[(i + ROWS - 1) % ROWS][j] + 3 * serial[(i + 2) % ROWS][COLUMNS - 1 - j] +
                           serial_column[ROWS - 1 - i]) %
                          MODULUS;
    for (int i = ROWS - 1; i >= 0; i -= 2) {
        memcpy(serial[i], after[i], sizeof after[i]);
        serial_column[i] = after[i][1];
        *sum += after[i][0];
        *most = after[i][2] > *most ? after[i][2] : *most;
        counts[after[i][3] % 3]++;
    }
}

static void step(void) {
    long sum = 5, serial_sum = 5;
    int most = -1, serial_most = -1, counts[3] = {1, 2, 3}, serial_counts[3] = {1, 2, 3};
#pragma xmp reflect(grid) width(/ periodic / 1 : 2, 0)
#pragma xmp reflect(column)
    move_share();
#pragma xmp loop on t[i + 1]
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            next[i][j] = (grid[i - 1][j] + 3 * grid[i + 2][COLUMNS - 1 - j] + column[ROWS - 1 - i]) % MODULUS;
    move_share();
#pragma xmp loop(i) on t[i + 1] reduction(+ : sum, counts) reduction(max : most)
    for (int i = ROWS - 1; i >= 0; i -= 2) {
        for (int j = 0; j < COLUMNS; j++)
            grid[i][j] = next[i][j];
        column[i] = next[i][1];
        sum += next[i][0];
        if (next[i][2] > most)
            most = next[i][2];
        counts[next[i][3] % 3]++;
    }
    step_serially(&serial_sum, &serial_most, serial_counts);
    CHECK_EQUAL(serial_sum, sum);
    CHECK_EQUAL(serial_most, most);
    CHECK(memcmp(counts, serial_counts, sizeof counts) == 0);
}

/* Sections with gaps, to a split array from another and from replicated data. */
static void shuffle(void) {
#pragma xmp gmove
    grid [1:6:2][2] = next [0:6][4];
#pragma xmp gmove
    next [0:6] [0:3] = grid [1:6:2] [0:3:2];
#pragma xmp gmove
    fetched [0:6] [0:3] = next [0:6] [0:3];
    for (int i = 0; i < 6; i++) {
        serial[1 + 2 * i][2] = fetched[i][1];
        CHECK_EQUAL(serial[1 + 2 * i][4], fetched[i][2]);
    }
}

int main(void) {
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            serial_column[i] = serial[i][j] = (31 * i + 7 * j * j) % MODULUS;
#pragma xmp gmove
    grid[:][:] = serial[:][:];
#pragma xmp gmove
    column[:] = serial_column[:];
    for (int done = 0; done < STEPS; done++) {
        step();
        move_share();
        if (done % 3 == 0)
            shuffle();
    }
#pragma xmp gmove
    fetched[:][:] = grid[:][:];
    CHECK(memcmp(fetched, serial, sizeof serial) == 0);
    return 0;
}
