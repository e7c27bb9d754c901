/* Sections with any lower bound, of arrays of any shape, whose bounds are evaluated once. */
#include "../parts/compare.h"

enum { N = 30, WIDTH = 7 };

static void lower_bounds(int *values, int first, int count) {
    EACH(i, N)
        values[i] = -1;
    int last = first + count;
#pragma acc data copyout(values[first:count])
    {
        int start = first;
        first = count = 1;
#pragma acc parallel loop
        for (int i = start; i < last; i++)
            values[i] = i;
        first = start;
    }
    EACH(i, N)
        CHECK_EQUAL(i >= first && i < last ? i : -1, values[i]);
}

static void negative_and_omitted_bounds(void) {
    int storage[N] = {0}, head[N] = {0}, tail[N] = {0};
    int *centre = storage + 10;
#pragma acc parallel loop copy(centre[-4:9], head[:9], tail[N - 9:])
    for (int i = 0; i < 9; i++)
        centre[i - 4] = head[i] = tail[N - 1 - i] = 1;
    EACH(i, N)
        CHECK(storage[i] == (i >= 6 && i < 15) && head[i] == (i < 9) && tail[i] == (i >= N - 9));
}

static void rows(int grid[N][WIDTH], int row) {
#pragma acc parallel loop collapse(2) copy(grid[row:3][0:WIDTH])
    for (int i = row; i < row + 3; i++)
        for (int j = 0; j < WIDTH; j++)
            grid[i][j] += 1;
#pragma acc parallel loop copy(grid[row][2:4])
    for (int j = 2; j < 6; j++)
        grid[row][j] += 10;
    EACH(i, N)
        EACH(j, WIDTH)
            CHECK_EQUAL((i >= row && i < row + 3) + 10 * (i == row && j >= 2 && j < 6), grid[i][j]);
}

static void bounds_with_effects_and_colons(void) {
    int values[N] = {0}, calls = 0;
#pragma acc parallel loop copy(values[calls++ ? 0 : 2:N > 5 ? 5 : N])
    for (int i = 2; i < 7; i++)
        values[i] = i;
    CHECK_EQUAL(1, calls);
    EACH(i, N)
        CHECK_EQUAL(i >= 2 && i < 7 ? i : 0, values[i]);
}

/* The standard does not order the clauses of a directive. Users expect the result whichever is left last. */
static void two_names_for_one_array(int *out, const int *in) {
#pragma acc parallel loop copyin(in[0:N]) copyout(out[0:N])
    for (int i = 0; i < N; i++)
        out[i] = in[i] + 1;
}

int main(void) {
    int values[N], grid[N][WIDTH] = {{0}};
    lower_bounds(values, 11, 8);
    lower_bounds(values, 5, 0);
    negative_and_omitted_bounds();
    rows(grid, 4);
    bounds_with_effects_and_colons();
    two_names_for_one_array(values, values);
    EACH(i, N)
        CHECK_EQUAL(0, values[i]);
}
