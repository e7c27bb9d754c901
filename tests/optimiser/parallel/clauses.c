// Loops that are found parallel keep their clauses, and under parallel no gang repeats another's work.
// targets: host cuda
#include "../../run/parts/compare.h"

enum { ROWS = 37, COLUMNS = 41, SIZE = ROWS * COLUMNS };

static int grid[SIZE + 1], other[SIZE + 1];

static void add_one(int n, int *to, const int *from) {
#pragma acc parallel loop auto num_gangs(4) present(to, from)
    for (int i = 0; i < n; i++)
        to[i] += from[i] + 1;
}

static void under_parallel(void) {
    EACH(i, SIZE + 1)
    grid[i] = other[i] = 0;
#pragma acc data copy(grid, other)
    {
        add_one(SIZE, other, grid);
        add_one(SIZE, grid + 1, grid);
#pragma acc parallel
        {
#pragma acc loop auto
            for (int i = 0; i < SIZE; i++)
                other[i] += i;
#pragma acc loop auto
            for (int i = 0; i < SIZE; i++)
                grid[i] += other[SIZE - 1 - i];
        }
    }
    EACH(i, SIZE) {
        CHECK_EQUAL(i + 1, other[i]);
        CHECK_EQUAL(SIZE, grid[i]);
    }
}

static void under_kernels(int rows) {
    int counts[4] = {1, 1, 1, 1}, atomic_counts[4] = {0}, work[2], is_large = 0;
#pragma acc kernels loop collapse(2) private(work) reduction(+ : counts [0:4]) reduction(max : is_large)
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < COLUMNS; j++) {
            work[j % 2] = i + j;
            grid[i * COLUMNS + j] = work[j % 2];
            counts[j % 4] += 1;
            if (i + j > 70)
                is_large = 1;
        }
#pragma acc kernels loop tile(8, 4)
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < COLUMNS; j++) {
            other[j * rows + i] = grid[i * COLUMNS + j];
#pragma acc atomic
            atomic_counts[j % 4]++;
        }
    EACH(i, SIZE)
    CHECK_EQUAL(i % ROWS + i / ROWS, other[i]);
    EACH(k, 4) {
        CHECK_EQUAL(ROWS * (k ? 10 : 11), atomic_counts[k]);
        CHECK_EQUAL(atomic_counts[k] + 1, counts[k]);
    }
    CHECK(is_large);
}

int main(void) {
    under_parallel();
    under_kernels(ROWS);
}
