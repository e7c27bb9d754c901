/* Code that must run once although the region has several gangs, and wide values among many kernel arguments. */
#include "../parts/compare.h"

#include <complex.h>

enum { N = 12 };

#pragma acc routine worker
static int increment_all(int *cells) {
    int total = 0;
#pragma acc loop worker reduction(+:total)
    for (int i = 0; i < N; i++)
        total += ++cells[i];
    return total;
}

static void worker_routine_between_kernels(void) {
    int cells[N], total = 0;
#pragma acc kernels num_gangs(2)
    {
#pragma acc loop independent
        for (int i = 0; i < N; i++)
            cells[i] = 1;
        total = increment_all(cells);
    }
    CHECK_EQUAL(2 * N, total);
}

static void short_loop_takes_first_dimension(void) {
    int visits[N][2] = {{0}};
#pragma acc parallel loop gang(dim:2) num_gangs(3, 4)
    for (int i = 0; i < N; i++) {
#pragma acc loop
        for (int k = 0; k < 2; k++) {
#pragma acc atomic
            visits[i][k]++;
        }
    }
    EACH(i, 2 * N)
        CHECK_EQUAL(1, visits[i / 2][i % 2]);
}

static void wide_arguments(double complex wide, float complex narrow) {
    double a[N] = {1}, b[N] = {2}, c[N] = {3}, d[N] = {4}, e[N] = {0};
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        e[i] = a[i] + b[i] + c[i] + cimag(wide) + cimagf(narrow) + d[i];
    CHECK_EQUAL(10 + 20 + 300, e[0]);
}

int main(void) {
    worker_routine_between_kernels();
    short_loop_takes_first_dimension();
    wide_arguments(1 + 20 * I, 2 + 300 * I);
    return 0;
}
