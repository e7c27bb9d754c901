/* Collapsed nests of mixed directions, strides and types, with empty and single-trip members. */
#include "../parts/compare.h"

enum { X = 7, Y = 11, Z = 13 };

static void three_deep(int nx, int ny, int nz) {
    int visits[X][Y][Z] = {{{0}}};
    long j;
#pragma acc parallel loop collapse(3)
    for (int i = nx - 1; i >= 0; i--) {
        for (j = 1; j < ny; j += 2) {
            {
                for (short k = 0; k <= nz - 1; k++) {
                    if (k == 5)
                        continue;
                    visits[i][j][k] += 1;
                }
            }
        }
    }
    EACH(x, X)
        EACH(y, Y)
            EACH(z, Z)
                CHECK_EQUAL(x < nx && y < ny && y % 2 && z < nz && z != 5, visits[x][y][z]);
}

static void at_two_levels(void) {
    int sums[X][Y];
#pragma acc parallel loop gang collapse(2) copyout(sums)
    for (int i = 0; i < X; i++)
        for (int j = 0; j < Y; j++) {
            int sum = 0;
#pragma acc loop vector collapse(2) reduction(+ : sum)
            for (int k = 0; k < i; k++)
                for (int l = 0; l < j; l++)
                    sum += k + 1;
            sums[i][j] = sum;
        }
    EACH(i, X)
        EACH(j, Y)
            CHECK_EQUAL(i * (i + 1) / 2 * j, sums[i][j]);
}

static void five_deep_with_a_loop_left_over(void) {
    int sum = 0;
#pragma acc parallel loop collapse(2 + 3) reduction(+ : sum)
    for (int a = 0; a < 2; a++)
        for (int b = 0; b < 3; b++)
            for (int c = 0; c < 1; c++)
                for (int d = 0; d < 5; d++)
                    for (int e = 0; e < 7; e++)
                        for (int f = 0; f < 2; f++)
                            sum += ((((a * 3 + b) + c) * 5 + d) * 7 + e) * 2 + f;
    CHECK_EQUAL(420 * 419 / 2, sum);
}

static void with_force(int ny) {
    double scale[X], scaled[X][Y] = {{0}};
    EACH(i, X)
        scale[i] = SAMPLE(i);
#pragma acc parallel loop collapse(force : 2)
    for (int i = 0; i < X; i++) {
        double twice = 2 * scale[i];
        double *row = scaled[i];
        for (int j = 0; j < ny; j++)
            row[j] += twice + j;
    }
    EACH(i, X)
        EACH(j, Y)
            CHECK_EQUAL(j < ny ? 2 * scale[i] + j : 0, scaled[i][j]);
}

int main(void) {
    three_deep(X, Y, Z);
    three_deep(1, 2, Z);
    three_deep(X, 1, Z);
    three_deep(-2, Y, -3);
    at_two_levels();
    five_deep_with_a_loop_left_over();
    with_force(Y - 2);
    with_force(0);
}
