/* The argument picks one way to lose time. advice.sh knows the lines. */
#include <stdlib.h>

enum { N = 4096, ROWS = 128 };
static double a[N], b[N], grid[ROWS][ROWS];

static void copies(void) {
    for (int pass = 0; pass < 8; pass++) {
#pragma acc parallel loop copyin(a)
        for (int i = 0; i < N; i++)
            b[i] += a[i];
    }
}

static void pieces(void) {
#pragma acc data create(grid)
    {
#pragma acc update device(grid [0:ROWS] [1:1])
    }
}

static void sequential(void) {
#pragma acc kernels
    for (int i = 1; i < N; i++)
        a[i] = a[i - 1] / 2 + b[i];
}

static void narrow(void) {
#pragma acc parallel loop num_gangs(1) vector_length(8)
    for (int i = 0; i < N; i++)
        a[i] = a[i] / 3 + b[i];
}

static void tiny(void) {
#pragma acc data copy(a)
    for (int pass = 0; pass < 100; pass++) {
#pragma acc parallel loop async
        for (int i = 0; i < 4; i++)
            a[i] += 1;
#pragma acc wait
        srand((unsigned)pass);
    }
}

static void well_written(void) {
#pragma acc data copy(grid)
    for (int pass = 0; pass < 8; pass++) {
#pragma acc parallel loop collapse(2)
        for (int i = 0; i < ROWS; i++)
            for (int j = 0; j < ROWS; j++)
                grid[i][j] += pass;
    }
}

int main(int argc, char **argv) {
    void (*const cases[])(void) = {copies, pieces, sequential, narrow, tiny, well_written};
    cases[argc > 1 ? atoi(argv[1]) : 0]();
    return 0;
}
