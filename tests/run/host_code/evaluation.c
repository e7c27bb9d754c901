/* What the host evaluates for a directive: each expression once, at the right time, whatever the user's macros are. */
#include "check.h"

enum { N = 12 };

static int evaluations;

static int counted(int value) {
    evaluations++;
    return value;
}

static void each_expression_once(void) {
    int first[N] = {0}, second[N] = {0}, *rows[] = {first, second}, row = 1;
#pragma acc data copy(rows[row++][counted(2):counted(4)], first[counted(8):]) if (counted(1)) wait(counted(3))
#pragma acc parallel loop present(second[2:4], first[8:4]) num_gangs(counted(2)) self(counted(0))
    for (int i = 0; i < 4; i++)
        second[2 + i] = first[8 + i] = i;
    CHECK(evaluations == 7 && row == 2 && second[5] == 3 && first[11] == 3);
#pragma acc serial copy(first[0:counted(N)]) if (counted(0))
    first[0] = 9;
    CHECK(evaluations == 8 && first[0] == 9);
}

/* The extents are those that the function started with. */
static void array_parameters(int n, int m, double grid[n + 1][m], int counts[m]) {
    int rows = n + 1;
    n = 0;
#pragma acc parallel loop reduction(+:counts)
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < m; j++) {
            grid[i][j] = i * j + n;
            counts[j]++;
        }
#pragma acc serial copy(grid[1:])
    grid[rows - 1][0] = -1;
}

static int in_registers(register int n) {
    register int sum = 0, i;
#pragma acc data copy(sum)
#pragma acc parallel loop reduction(+:sum)
    for (i = 0; i < n; i++)
        sum += i;
    return sum;
}

static void self_referring_macros(void) {
    struct {
        int length, values[N];
    } storage = {N, {0}}, *context = &storage;
#define length (context->length)
#define values (context->values)
#pragma acc parallel loop copy(values[0:length])
    for (int i = 0; i < length; i++)
        values[i] = i;
    CHECK_EQUAL(N - 1, values[length - 1]);
}

static int dangling_else(int outer, int inner) {
    int taken = 0;
    if (outer)
#pragma acc serial copy(taken)
        if (inner)
            taken = 1;
        else
            taken = 2;
    else
        taken = 3;
    return taken;
}

int main(void) {
    each_expression_once();
    double grid[3][4];
    int counts[4] = {0};
    array_parameters(2, 4, grid, counts);
    CHECK(grid[2][3] == 6 && grid[2][0] == -1 && counts[3] == 3);
    CHECK_EQUAL(45, in_registers(10));
    self_referring_macros();
    CHECK(dangling_else(1, 1) == 1 && dangling_else(1, 0) == 2 && dangling_else(0, 1) == 3);
}
