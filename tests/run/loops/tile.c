/* Tiles that do not divide the loops, at each mix of levels, still visit each point once. */
#include "../parts/compare.h"

enum { ROWS = 19, COLUMNS = 45 };

#define CHECK_TILED(...)                                                     \
    do {                                                                     \
        int visits[ROWS][COLUMNS] = {{0}}, count = 0;                        \
        ACC(__VA_ARGS__ reduction(+ : count))                                \
        for (int i = rows - 1; i >= 0; i--)                                  \
            for (int j = 1; j < columns; j += 2) {                           \
                visits[i][j]++;                                              \
                count++;                                                     \
            }                                                                \
        EACH(i, ROWS)                                                        \
            EACH(j, COLUMNS)                                                 \
                CHECK_EQUAL(i < rows && j < columns && j % 2, visits[i][j]); \
        CHECK_EQUAL(rows * (columns / 2), count);                            \
    } while (0)

static void two_loops(int rows, int columns) {
    CHECK_TILED(parallel loop tile(8, 4));
    CHECK_TILED(parallel loop tile(*, *) gang vector);
    CHECK_TILED(parallel loop tile(3, 5) gang worker);
    CHECK_TILED(parallel loop tile(64, 64) gang worker vector);
    CHECK_TILED(parallel loop tile(7));
    CHECK_TILED(kernels loop independent tile(1, *));
}

static void three_loops(void) {
    int index[5][6][7];
#pragma acc parallel loop tile(4, 2, 3) copyout(index)
    for (int i = 0; i < 5; i++)
        for (int j = 0; j < 6; j++)
            for (int k = 0; k < 7; k++)
                index[i][j][k] = (i * 6 + j) * 7 + k;
    EACH(n, 5 * 6 * 7)
        CHECK_EQUAL(n, index[n / 42][n / 7 % 6][n % 7]);
}

int main(void) {
    two_loops(ROWS, COLUMNS);
    two_loops(2, 3);
    two_loops(0, COLUMNS);
    three_loops();
}
