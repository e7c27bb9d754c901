/* Under kernels, a loop that is not declared independent gives the serial result. */
#include "../parts/compare.h"

enum { N = 130, SIDE = 12 };

static void add_one(int n, int *to, const int *from) {
#pragma acc kernels present(to[0 : n], from[0 : n])
    for (int i = 0; i < n; i++)
        to[i] = from[i] + 1;
}

static void overlapping_pointers(void) {
    int values[N] = {0};
#pragma acc data copy(values)
    add_one(N - 1, values + 1, values);
    EACH(i, N)
        CHECK_EQUAL(i, values[i]);
}

static void levels_are_no_promise(void) {
    int counts[7] = {0};
#pragma acc kernels loop gang vector
    for (int i = 0; i < 7 * N; i++)
        counts[i % 7]++;
    EACH(k, 7)
        CHECK_EQUAL(N, counts[k]);
}

static void scalars_carried_and_left_behind(void) {
    int out[N], sum = 0, last = -1, place = 0, i;
#pragma acc kernels copyout(out)
    for (i = 0; i < N; i++) {
        sum += i;
        if (i % 9 == 0)
            last = i;
        out[place++] = last;
    }
    CHECK_EQUAL(N * (N - 1) / 2, sum);
    CHECK_EQUAL((N - 1) / 9 * 9, last);
    CHECK_EQUAL(N, place);
    EACH(k, N)
        CHECK_EQUAL(k / 9 * 9, out[k]);
}

static void left_by_break(void) {
    int marks[N] = {0};
#pragma acc kernels
    for (int i = 0; i < N; i++) {
        if (i * i > 1000)
            break;
        marks[i] = 1;
    }
    EACH(i, N)
        CHECK_EQUAL(i * i <= 1000, marks[i]);
}

static void dependent_inside_independent(void) {
    int grid[SIDE][SIDE];
#pragma acc kernels loop independent copyout(grid)
    for (int i = 0; i < SIDE; i++) {
        grid[i][0] = i;
#pragma acc loop
        for (int j = 1; j < SIDE; j++)
            grid[i][j] = 2 * grid[i][j - 1];
    }
    EACH(i, SIDE)
        EACH(j, SIDE)
            CHECK_EQUAL(i << j, grid[i][j]);
}

int main(void) {
    overlapping_pointers();
    levels_are_no_promise();
    scalars_carried_and_left_behind();
    left_by_break();
    dependent_inside_independent();
}
