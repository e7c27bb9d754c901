/* An array declared at one level is shared by the lanes below it, and one inner loop ends before the next begins. */
// refused-by-mncore: each iteration's own 'scratch'
#include "../parts/compare.h"

enum { ROWS = 9, WIDTH = 70 };

static void scan_in_a_gang(void) {
    int sums[ROWS][WIDTH];
#pragma acc parallel loop gang num_gangs(4) vector_length(64) copyout(sums)
    for (int row = 0; row < ROWS; row++) {
        int buffers[2][WIDTH];
        int *from = buffers[0], *to = buffers[1];
#pragma acc loop vector
        for (int k = 0; k < WIDTH; k++)
            from[k] = k + row;
        for (int distance = 1; distance < WIDTH; distance *= 2) {
#pragma acc loop vector
            for (int k = 0; k < WIDTH; k++)
                to[k] = from[k] + (k >= distance ? from[k - distance] : 0);
            int *written = to;
            to = from;
            from = written;
        }
#pragma acc loop vector
        for (int k = 0; k < WIDTH; k++)
            sums[row][k] = from[k];
    }
    EACH(row, ROWS)
        EACH(k, WIDTH)
            CHECK_EQUAL(k * (k + 1) / 2 + row * (k + 1), sums[row][k]);
}

static void one_array_for_each_worker(void) {
    double out[3][ROWS][WIDTH];
#pragma acc parallel loop gang num_workers(4) vector_length(32) copyout(out)
    for (int plane = 0; plane < 3; plane++) {
        double of_gang[ROWS];
#pragma acc loop worker
        for (int row = 0; row < ROWS; row++)
            of_gang[row] = 1000 * plane * row;
#pragma acc loop worker
        for (int row = 0; row < ROWS; row++) {
            double of_worker[WIDTH];
#pragma acc loop vector
            for (int k = 0; k < WIDTH; k++)
                of_worker[k] = row * k;
#pragma acc loop vector
            for (int k = 0; k < WIDTH; k++)
                out[plane][row][k] = of_worker[WIDTH - 1 - k] + of_gang[ROWS - 1 - row];
        }
    }
    EACH(plane, 3)
        EACH(row, ROWS)
            EACH(k, WIDTH)
                CHECK_EQUAL(row * (WIDTH - 1 - k) + 1000 * plane * (ROWS - 1 - row), out[plane][row][k]);
}

static void larger_than_on_chip_memory(void) {
    enum { LARGE = 40000 };
    double ends[3];
#pragma acc parallel loop gang copyout(ends)
    for (int row = 0; row < 3; row++) {
        double scratch[LARGE];
#pragma acc loop vector
        for (int k = 0; k < LARGE; k++)
            scratch[k] = row + k;
        ends[row] = scratch[1] + scratch[LARGE - 1 - row];
    }
    EACH(row, 3)
        CHECK_EQUAL(row + LARGE, ends[row]);
}

int main(void) {
    scan_in_a_gang();
    one_array_for_each_worker();
    larger_than_on_chip_memory();
}
