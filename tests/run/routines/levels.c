/* Gang, worker and vector routines spread their loops over their caller's lanes, and run their other code once. */
#include "../parts/compare.h"

enum { X = 4, Y = 6, Z = 45 };

typedef struct {
    double cells[Y][Z], sums[Y];
    int row_calls[Y], calls;
} Plane;

#pragma acc routine vector
static double raise_row(int n, double *row, int *calls) {
    ++*calls;
    if (n == 0)
        return -1;
    double raised[Z], sum = 0;
#pragma acc loop vector
    for (int k = 0; k < n; k++)
        raised[k] = row[k] + k;
#pragma acc loop vector reduction(+ : sum)
    for (int k = 0; k < n; k++)
        sum += row[k] = raised[n - 1 - k];
    return sum;
}

#pragma acc routine worker
static double raise_plane(Plane *plane) {
    double total = plane->calls++;
#pragma acc loop worker reduction(+ : total)
    for (int j = 0; j < Y; j++)
        total += plane->sums[j] = raise_row(j * Z / (Y - 1), plane->cells[j], &plane->row_calls[j]);
    return total;
}

#pragma acc routine gang
static void raise_all(Plane *planes, double *totals) {
#pragma acc loop gang
    for (int i = 0; i < X; i++)
        totals[i] = raise_plane(&planes[i]);
}

static Plane got[X], want[X];
static double got_totals[X], want_totals[X];

static void check_against_the_host(void) {
    raise_all(want, want_totals);
    EACH(i, X) {
        CHECK_EQUAL(want_totals[i], got_totals[i]);
        CHECK_EQUAL(want[i].calls, got[i].calls);
        EACH(j, Y) {
            CHECK_EQUAL(want[i].row_calls[j], got[i].row_calls[j]);
            CHECK_EQUAL(want[i].sums[j], got[i].sums[j]);
            EACH(k, Z)
                CHECK_EQUAL(want[i].cells[j][k], got[i].cells[j][k]);
        }
    }
}

static void through_all_levels(void) {
#pragma acc parallel num_gangs(3) num_workers(4) vector_length(32)
    raise_all(got, got_totals);
    check_against_the_host();
#pragma acc parallel
    raise_all(got, got_totals);
    check_against_the_host();
#pragma acc serial
    raise_all(got, got_totals);
    check_against_the_host();
    /* The loop must leave the workers and lanes to the routine. */
#pragma acc parallel loop
    for (int i = 0; i < X; i++)
        got_totals[i] = raise_plane(&got[i]);
    check_against_the_host();
}

static void result_in_a_condition(void) {
    double rows[Y][Z] = {{0}};
    int calls[Y] = {0};
#pragma acc parallel loop
    for (int j = 0; j < Y; j++)
        while (j % 2 && raise_row(Z, rows[j], &calls[j]) < j * Z * (Z - 1) / 2)
            continue;
    EACH(j, Y)
        CHECK_EQUAL(j % 2 ? j : 0, calls[j]);
}

int main(void) {
    through_all_levels();
    result_in_a_condition();
}
