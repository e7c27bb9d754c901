/* Rounds of a stencil and of a sparse product, none of which should need the host after the first.
 *     resident ROUNDS|crowded|beyond */
#include "check.h"

#include <openacc.h>
#include <string.h>

enum { SIDE = 80, ROWS = 40, ROW_LENGTH = 3 };

static double grid[SIDE][SIDE], next[SIDE][SIDE], x[ROWS], y[ROWS];

static void smooth(void) {
#pragma acc parallel loop collapse(2) present(grid, next)
    for (int i = 1; i < SIDE - 1; i++)
        for (int j = 1; j < SIDE - 1; j++)
            next[i][j] = 1 + 0.25 * (grid[i - 1][j] + grid[i + 1][j] + grid[i][j - 1] + grid[i][j + 1]);
#pragma acc parallel loop collapse(2) present(grid, next)
    for (int i = 1; i < SIDE - 1; i++)
        for (int j = 1; j < SIDE - 1; j++)
            grid[i][j] = next[i][j];
}

static void multiply(const int *column) {
#pragma acc parallel loop present(x)
    for (int i = 0; i < ROWS; i++)
        x[i] += 1;
#pragma acc parallel loop present(column[:ROWS * ROW_LENGTH], x, y)
    for (int i = 0; i < ROWS; i++) {
        double sum = 0;
        for (int k = 0; k < ROW_LENGTH; k++)
            sum += x[column[i * ROW_LENGTH + k]];
        y[i] = sum;
    }
}

/* It reads the grid across its layout. */
static void transpose(void) {
#pragma acc parallel loop collapse(2) present(grid, next)
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            next[i][j] = grid[j][i];
}

static void make_mistake(const char *which, int count) {
    double *crowd = calloc(count, sizeof *crowd);
    if (strcmp(which, "beyond") == 0)
        acc_memcpy_from_device(crowd, acc_malloc(8), 1024);
    if (strcmp(which, "crowded") != 0)
        count = 1;
#pragma acc enter data copyin(crowd[:count]) l2([MAX]) l1([MAX])
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    int rounds = atoi(argv[1]), column[ROWS * ROW_LENGTH];
    if (!rounds)
        make_mistake(argv[1], 1 << 18);
    for (int i = 0; i < ROWS * ROW_LENGTH; i++)
        column[i] = i * 7 % ROWS;
    for (int i = 0; i < SIDE * SIDE; i++)
        grid[i / SIDE][i % SIDE] = i;
    for (int i = 0; i < ROWS; i++)
        x[i] = i;
#pragma acc data copyin(grid, x, column) copyout(next, y)
    {
        for (int round = 0; round < rounds; round++) {
            smooth();
            multiply(column);
        }
        transpose();
    }
    for (int i = rounds; i < SIDE - rounds; i++)
        for (int j = rounds; j < SIDE - rounds; j++)
            CHECK_EQUAL(j * SIDE + i + rounds, next[i][j]);
    for (int i = 0; i < ROWS; i++)
        CHECK_EQUAL(column[3 * i] + column[3 * i + 1] + column[3 * i + 2] + 3 * rounds, y[i]);
    return 0;
}
