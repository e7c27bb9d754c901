/* A floating-point sum whose value depends on its order has the same bits on every run of one launch shape. */
#include "../parts/compare.h"

enum { ROWS = 40, WIDTH = 100, RUNS = 6 };

static float terms[ROWS][WIDTH];

static float flat(void) {
    float sum = 0;
#pragma acc parallel loop collapse(2) reduction(+ : sum)
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < WIDTH; j++)
            sum += terms[i][j];
    return sum;
}

static float nested(void) {
    float sum = 0;
#pragma acc parallel loop gang num_gangs(13) num_workers(2) vector_length(32) reduction(+ : sum)
    for (int i = 0; i < ROWS; i++)
#pragma acc loop worker vector reduction(+ : sum)
        for (int j = 0; j < WIDTH; j++)
            sum += terms[i][j];
    return sum;
}

static float into_an_array(void) {
    float sums[2] = {0, 0};
#pragma acc parallel loop collapse(2) reduction(+ : sums)
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < WIDTH; j++)
            sums[j % 2] += terms[i][j];
    return sums[0] + sums[1];
}

static void check_repeats(float sum(void), double exact) {
    float first = sum();
    CHECK_CLOSE(exact, first, 1e-4);
    EACH(run, RUNS)
        CHECK_EQUAL(first, sum());
}

int main(void) {
    double exact = 0;
    EACH(i, ROWS)
        EACH(j, WIDTH) {
            terms[i][j] = 1000.0F / (float)(SAMPLE(i * j + i) + 51);
            exact += terms[i][j];
        }
    check_repeats(flat, exact);
    check_repeats(nested, exact);
    check_repeats(into_an_array, exact);
}
