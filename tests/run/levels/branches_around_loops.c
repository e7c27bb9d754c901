/* All the lanes of a gang or worker follow the branches that its single lane takes to reach an inner loop. */
#include "../parts/compare.h"

enum { ROWS = 13, WIDTH = 45 };

typedef int Grid[ROWS][WIDTH];

#define ADD_TO_ROW(amount)          \
    ACC(loop vector)                \
    for (int k = 0; k < WIDTH; k++) \
    grid[row][k] += (amount)

static void conditions_that_write(Grid grid, int on_device) {
#pragma acc parallel loop gang copy(grid[0 : ROWS]) if (on_device)
    for (int row = 0; row < ROWS; row++) {
        if (row % 4 == 1)
            continue;
        if (grid[row][0]++ == 0 && row % 2) {
            ADD_TO_ROW(k);
        } else {
            ADD_TO_ROW(-1);
        }
        while (grid[row][WIDTH - 1]-- < 50 + row) {
            ADD_TO_ROW(20);
        }
    }
}

static void loops_left_early(Grid grid, int on_device) {
#pragma acc parallel loop gang worker num_workers(4) vector_length(32) copy(grid[0 : ROWS]) if (on_device)
    for (int row = 0; row < ROWS; row++) {
        int pass = 0;
        do {
            if (++pass == 2)
                continue;
            ADD_TO_ROW(pass * k);
            if (grid[row][40] > 30 * row)
                break;
        } while (pass < 5);
        grid[row][0] = pass;
    }
}

static void switch_with_fall_through(Grid grid, int on_device) {
#pragma acc parallel loop gang copy(grid[0 : ROWS]) if (on_device)
    for (int row = 0; row < ROWS; row++) {
        switch (row % 4) {
        case 0:
            grid[row][3] = 7;
            ADD_TO_ROW(k);
            __attribute__((fallthrough));
        case 1:
            grid[row][5] *= 2;
            ADD_TO_ROW(100);
            break;
        default:
            grid[row][1]--;
        }
    }
}

static void jumps(Grid grid, int on_device) {
#pragma acc parallel loop gang copy(grid[0 : ROWS]) if (on_device)
    for (int row = 0; row < ROWS; row++) {
        if (row % 3 == 0)
            goto done;
    again:
        grid[row][2]++;
        ADD_TO_ROW(k);
        if (grid[row][WIDTH - 1] < 10 * row)
            goto again;
    done:
        grid[row][0] += 5;
    }
}

static void compare(void compute(Grid, int)) {
    Grid got = {{0}}, want = {{0}};
    compute(got, 1);
    compute(want, 0);
    EACH(row, ROWS)
        EACH(k, WIDTH)
            CHECK_EQUAL(want[row][k], got[row][k]);
}

int main(void) {
    compare(conditions_that_write);
    compare(loops_left_early);
    compare(switch_with_fall_through);
    compare(jumps);
}
