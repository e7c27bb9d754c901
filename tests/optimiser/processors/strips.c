// A nest in strips runs each iteration once, wherever the gangs' parts begin and end.
// targets: host opencl
#include "check.h"

enum { PLANES = 5, ROWS = 29, WIDTH = 2100, LONG_SIDE = 333, SHORT_SIDE = 21 };

static double u[PLANES][ROWS][WIDTH], next[PLANES][ROWS][WIDTH];
static int wide[SHORT_SIDE][LONG_SIDE], tall[LONG_SIDE][SHORT_SIDE];

static void stencil(int gangs, int planes) {
    for (int k = 0; k < PLANES; k++) {
        for (int j = 0; j < ROWS; j++) {
            for (int i = 0; i < WIDTH; i++) {
                u[k][j][i] = k * k + 3 * j + i;
                next[k][j][i] = 1;
            }
        }
    }
#pragma acc parallel loop collapse(3) num_gangs(gangs)
    for (int k = 1; k < planes - 1; k++)
        for (int j = ROWS - 1; j > 0; j--)
            for (int i = 1; i < WIDTH; i++)
                next[k][j][i] += u[k - 1][j][i] + u[k + 1][j][i] - u[k][j - 1][i - 1];
    int wrong = 0;
    for (int k = 0; k < PLANES; k++)
        for (int j = 0; j < ROWS; j++)
            for (int i = 0; i < WIDTH; i++)
                wrong += next[k][j][i] != (k > 0 && k < planes - 1 && j > 0 && i > 0 ? 7 + u[k][j][i] : 1);
    CHECK_EQUAL(0, wrong);
}

static void transpose(int gangs, int columns) {
    for (int i = 0; i < SHORT_SIDE; i++) {
        for (int j = 0; j < LONG_SIDE; j++) {
            tall[j][i] = 1000 * i + j;
            wide[i][j] = 1;
        }
    }
#pragma acc parallel loop collapse(2) num_gangs(gangs)
    for (int i = 0; i < SHORT_SIDE; i++)
        for (int j = 0; j < columns; j++)
            wide[i][j] += tall[j][i];
    for (int i = 0; i < SHORT_SIDE; i++)
        for (int j = 0; j < LONG_SIDE; j++)
            CHECK_EQUAL(j < columns ? 1 + 1000 * i + j : 1, wide[i][j]);
}

int main(void) {
    for (int gangs = 1; gangs < 200; gangs = 6 * gangs + 1) {
        stencil(gangs, PLANES);
        transpose(gangs, LONG_SIDE);
        transpose(gangs, 5);
    }
    stencil(3, 2);
    transpose(3, 0);
}
