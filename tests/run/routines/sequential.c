/* Functions become routines by a directive before them, by one that names them, or by being called. */
#include "../parts/compare.h"

enum { N = 50 };

#pragma acc routine seq
static int declared_first(int x);

static int named_later(int x);
#pragma acc routine(named_later) seq

#pragma acc routine seq
static inline float converts_its_arguments(char narrow, float real) {
    return narrow + real;
}

static int implicit_leaf(void) {
    return 3;
}

static int implicit_and_defined_below(int x);

static int changes_its_parameter(int x) {
    while (x > 10)
        x -= implicit_leaf();
    return x;
}

/* It cannot run on a device, and no region calls it. */
static int host_only(int x) {
    return getenv("PATH") ? x : x + 0 * rand();
}

static int everything(int i) {
    int nested = declared_first(named_later(implicit_and_defined_below(i)));
    return nested + (int)converts_its_arguments((char)(i * 9), 2) + changes_its_parameter(i) + i;
}

#pragma acc routine seq
static void fill_in_order(int n, int sums[]) {
    if (n == 0)
        return;
    sums[0] = n;
#pragma acc loop seq
    for (int k = 1; k < n; k++)
        sums[k] = sums[k - 1] + 1;
}

static void called_at_every_level(void) {
    int rows[N][4] = {{0}};
#pragma acc parallel num_gangs(3) copy(rows)
    {
        int offset = implicit_leaf();
#pragma acc loop gang
        for (int i = 0; i < N; i += 10) {
            fill_in_order(offset, rows[i]);
#pragma acc loop vector
            for (int j = 1; j < 10; j++)
                fill_in_order(j % 5, rows[i + j]);
        }
    }
    EACH(i, N) {
        int n = i % 10 ? i % 5 : host_only(3);
        EACH(k, 4)
            CHECK_EQUAL(k < n ? n + k : 0, rows[i][k]);
    }
}

int main(void) {
    CHECK_FUNCTION(everything);
    called_at_every_level();
}

static int declared_first(int x) {
    return named_later(x) * 2;
}

static int named_later(int x) {
    return x + implicit_leaf();
}

static int implicit_and_defined_below(int x) {
    return x * x;
}
