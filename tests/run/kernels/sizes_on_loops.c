/* Under kernels, sizes stand on the loops, and older code names one level on two of them. */
#include "../parts/compare.h"

enum { ROWS = 13, COLUMNS = 50 };

#define CHECK_NEST(construct, outer, inner)                   \
    do {                                                      \
        int visits[ROWS][COLUMNS] = {{0}};                    \
        ACC(construct)                                        \
        ACC(loop independent outer)                           \
        for (int i = 0; i < ROWS; i++) {                      \
            ACC(loop independent inner)                       \
            for (int j = 0; j < COLUMNS; j++)                 \
                visits[i][j]++;                               \
        }                                                     \
        EACH(n, ROWS * COLUMNS)                               \
            CHECK_EQUAL(1, visits[n / COLUMNS][n % COLUMNS]); \
    } while (0)

static void sized(int gangs) {
    CHECK_NEST(kernels, gang(gangs), vector(32));
    CHECK_NEST(kernels, gang(num : 3) worker(num : 2), vector(length : 16));
    CHECK_NEST(kernels, gang(gangs + 1), worker(3) vector(64));
    CHECK_NEST(kernels num_gangs(gangs) num_workers(2) vector_length(32), gang worker, vector);
}

static void two_dimensional_blocks(void) {
    CHECK_NEST(kernels, gang(4) vector(4), gang(2) vector(32));
}

int main(void) {
    sized(5);
    two_dimensional_blocks();
}
