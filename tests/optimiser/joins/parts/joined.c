/* Runs that become one launch, and what the host finds afterwards. */
#include "check.h"

#include <assert.h>
#include <fenv.h>
#include <math.h>

enum { N = 40 };

static long sum_of(int n, const int *x) {
    long sum = 0;
#pragma acc parallel loop reduction(+ : sum) present(x[:n])
    for (int i = 0; i < n; i++)
        sum += x[i];
    return sum;
}

/* Each element comes from another gang's. */
static void reverse_and_add(int n, const int *restrict from, int *restrict to, int term) {
    if (term < 0)
        return;
#pragma acc parallel loop present(from[:n], to[:n])
    for (int i = 0; i < n; i++)
        to[i] = from[n - 1 - i] + term;
}

static void calls_and_early_exits(int rounds) {
    int a[N], b[N], round, skipped = 0;
    struct {
        long last;
        double root;
    } result = {-1, -1};
    for (int i = 0; i < N; i++)
        a[i] = i;
#pragma acc data copy(a) create(b)
    for (round = 0; round < rounds; round++) { // launches: 2
        reverse_and_add(N, a, b, round);
        reverse_and_add(N, b, a, 1);
        reverse_and_add(N, b, a, -1);
        if (round == 1) {
            skipped++;
            continue;
        }
        result.last = sum_of(N, a);
        if (result.last > 1100)
            break;
        result.root = sqrt(result.last - 900 + 400 * (round == 0));
    }
    CHECK_EQUAL(rounds ? 3 : 0, round);
    CHECK_EQUAL(rounds ? 1 : 0, skipped);
    CHECK_EQUAL(rounds ? 780 + 10 * N : -1, result.last);
    CHECK_EQUAL(rounds ? sqrt(120) : -1, result.root);
    CHECK_EQUAL(rounds ? 17 : 7, a[7]);
}

static int calls;

typedef struct {
    int rows, columns;
    int *cells;
} Grid;

static void add_to_row(int rows, int columns, int cells[rows][columns], int row, long *total) {
    int last;
    last = columns - 1;
    assert(rows > 0);
    calls++;
#pragma acc data present(cells[:rows])
    {
#pragma acc kernels async(1)
        for (int i = 0; i <= last; i++)
            cells[row][i] += row + 1;
#pragma acc wait
        *total += sum_of(columns, cells[0]);
    }
}

static void places_behind_pointers(const Grid *grid) {
    long total = 100;
    int row = 0;
#pragma acc data copy(grid->cells[:grid->rows * grid->columns])
    do { // launches: 1
        add_to_row(grid->rows, grid->columns, (void *)grid->cells, row, &total);
    } while (++row < grid->rows);
    CHECK_EQUAL(100 + 3 * 5, total);
    CHECK_EQUAL(3, calls);
    CHECK_EQUAL(3, grid->cells[14]);
}

/* A region's own copy, a copy that does not come back, and one that stays on the device. */
static void kinds_of_scalars(int gangs) {
    int seen[3], own = 1, copied_in = 2, resident = 3, redundant = 4;
#pragma acc data copyout(seen) copyin(resident)
    {
#pragma acc serial // launches: 1
        seen[0] = ++own;
        own *= 10;
        copied_in += own;
#pragma acc serial copyin(copied_in)
        seen[1] = ++copied_in;
#pragma acc parallel num_gangs(gangs) reduction(+ : redundant)
        redundant += own;
#pragma acc serial
        resident += redundant;
        own += resident;
#pragma acc parallel num_gangs(1)
        seen[2] = resident + own;
    }
    CHECK_EQUAL(2, seen[0]);
    CHECK_EQUAL(13, seen[1]);
    CHECK_EQUAL(12, copied_in);
    CHECK_EQUAL(54, redundant);
    CHECK_EQUAL(3, resident);
    CHECK_EQUAL(13, own);
    CHECK_EQUAL(57 + 13, seen[2]);
}

/* Nothing but the addresses tells that the second region reads what the first has written. */
static void one_array_under_two_names(void *memory, int *restrict numbers) {
    float *restrict reals = memory;
    int *restrict same = memory;
#pragma acc data create(reals[:N]) copyout(numbers[:N])
    {
#pragma acc parallel loop // launches: 1
        for (int i = 0; i < N; i++)
            numbers[i] = 0;
#pragma acc parallel loop present(same[:N])
        for (int i = 0; i < N; i++)
            same[i] = i;
        reverse_and_add(N, memory, numbers, 0);
#pragma acc parallel loop
        for (int i = 0; i < N; i++)
            reals[i] = 0.5F;
    }
    for (int i = 0; i < N; i++)
        CHECK_EQUAL(N - 1 - i, numbers[i]);
}

/* The branch is never taken, so neither its store nor its division may happen. */
static void branch_not_taken(double *limit, double divisor) {
    int a[N] = {0};
#pragma acc data copy(a)
    for (int round = 0; round < *limit; round++) { // launches: 1
        if (sum_of(N, a) > 0)
            *limit = 1 / divisor;
    }
    CHECK_EQUAL(2, *limit);
}

static void swapped_grids(int rounds) {
    int first[N] = {0}, second[N], *from = first, *to = second, *spare;
#pragma acc data copy(from[:N]) copyout(to[:N])
    for (int round = 0; round < rounds; round++) { // launches: 1
#pragma acc kernels
        for (int i = 0; i < N; i++)
            to[i] = from[N - 1 - i] + i;
        reverse_and_add(N, to, round % 2 ? second : first, 1);
        spare = from;
        from = to;
        to = spare;
    }
    CHECK(from == second && to == first);
    CHECK_EQUAL(N - 1, second[0]);
    CHECK_EQUAL(2 * N - 1, first[0]);
}

int main(void) {
    swapped_grids(3);
    static const double read_only = 2;
    feclearexcept(FE_DIVBYZERO);
    branch_not_taken((double *)&read_only, 0);
    CHECK(!fetestexcept(FE_DIVBYZERO));
    calls_and_early_exits(9);
    calls_and_early_exits(0);
    places_behind_pointers(&(Grid){3, 5, (int[15]){0}});
    kinds_of_scalars(5);
    void *memory = malloc(N * sizeof(int));
    one_array_under_two_names(memory, (int[N]){0});
    free(memory);
    return 0;
}
