/* A cache directive changes no result, also where the cached data is written. */
#include "../parts/compare.h"

enum { N = 150, SIDE = 20 };

static void line(void) {
    double in[N], out[N] = {0};
    EACH(i, N)
        in[i] = SAMPLE(i);
#pragma acc parallel loop gang vector
    for (int i = 2; i < N - 2; i++) {
#pragma acc cache(readonly : in[i - 2 : 5])
        out[i] = in[i - 2] - 3 * in[i] + in[i + 2];
    }
    for (int i = 2; i < N - 2; i++)
        CHECK_EQUAL(in[i - 2] - 3 * in[i] + in[i + 2], out[i]);
}

static void plane(void) {
    float in[SIDE][SIDE], out[SIDE][SIDE];
    EACH(i, SIDE)
        EACH(j, SIDE)
            in[i][j] = out[i][j] = SAMPLE(i * SIDE + j);
#pragma acc parallel loop tile(8, 8)
    for (int i = 1; i < SIDE - 1; i++)
        for (int j = 1; j < SIDE - 1; j++) {
#pragma acc cache(in[i - 1 : 3][j - 1 : 3], out[i][j])
            out[i][j] += in[i - 1][j] + in[i + 1][j + 1];
        }
    for (int i = 1; i < SIDE - 1; i++)
        for (int j = 1; j < SIDE - 1; j++)
            CHECK_EQUAL(in[i][j] + in[i - 1][j] + in[i + 1][j + 1], out[i][j]);
}

static void array_private_to_a_gang(void) {
    int scratch[SIDE], reversed[5][SIDE];
#pragma acc parallel loop gang private(scratch) copyout(reversed)
    for (int i = 0; i < 5; i++) {
#pragma acc cache(scratch[0 : SIDE])
#pragma acc loop vector
        for (int j = 0; j < SIDE; j++)
            scratch[j] = i * j;
#pragma acc loop vector
        for (int j = 0; j < SIDE; j++)
            reversed[i][j] = scratch[SIDE - 1 - j];
    }
    EACH(i, 5)
        EACH(j, SIDE)
            CHECK_EQUAL(i * (SIDE - 1 - j), reversed[i][j]);
}

int main(void) {
    line();
    plane();
    array_private_to_a_gang();
}
