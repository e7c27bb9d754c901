/* gang(dim:) splits a loop along one dimension of the gangs; those along the others all run it. */
#include "../parts/compare.h"

enum { X = 5, Y = 7, Z = 40 };

static void all_three(int first, int second, int third) {
    int visits[X][Y][Z] = {{{0}}}, rows = 0, base;
#pragma acc parallel num_gangs(first, second, third) copy(rows)
#pragma acc loop gang(dim : 3)
    for (int i = 0; i < X; i++)
#pragma acc loop gang(dim : 2) private(base)
        for (int j = 0; j < Y; j++) {
            base = i * Y + j;
#pragma acc atomic
            rows++;
#pragma acc loop gang(dim : 1) vector
            for (int k = 0; k < Z; k++)
                visits[i][j][k] += base + 1;
        }
    EACH(n, X * Y * Z)
        CHECK_EQUAL(n / Z + 1, visits[n / Z / Y][n / Z % Y][n % Z]);
    CHECK_EQUAL(first * X * Y, rows);
}

#pragma acc routine gang(dim : 1)
static void increment_row(int *row) {
#pragma acc loop gang(dim : 1)
    for (int k = 0; k < Z; k++)
        row[k]++;
}

static void through_a_routine(void) {
    int visits[Y][Z] = {{0}};
#pragma acc parallel loop gang(dim : 2) num_gangs(3, 2)
    for (int j = 0; j < Y; j++)
        increment_row(visits[j]);
    EACH(n, Y * Z)
        CHECK_EQUAL(1, visits[n / Z][n % Z]);
}

static void implicit_first_dimension(void) {
    int visits[Y][Z] = {{0}};
#pragma acc parallel loop gang(dim : 2) num_gangs(4, 3)
    for (int j = 0; j < Y; j++)
#pragma acc loop
        for (int k = 0; k < Z; k++) {
#pragma acc atomic
            visits[j][k]++;
        }
    EACH(n, Y * Z)
        CHECK_EQUAL(1, visits[n / Z][n % Z]);
}

int main(void) {
    all_three(2, 3, 4);
    all_three(1, 9, 1);
    through_a_routine();
    implicit_first_dimension();
}
