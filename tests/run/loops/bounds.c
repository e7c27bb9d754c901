/* Bounds that are read from device memory, computed in the region, or depend on an outer loop. */
#include "../parts/compare.h"

#include <math.h>

enum { N = 37 };

typedef struct {
    int first, last;
} Range;

static int half_of(int n) {
    return n / 2;
}

static void written_by_an_earlier_region(void) {
    int limit[1] = {0}, count = 0;
#pragma acc data create(limit)
    {
#pragma acc serial
        limit[0] = 301;
#pragma acc parallel loop reduction(+ : count)
        for (int i = 0; i < limit[0]; i++)
            count++;
    }
    CHECK_EQUAL(301, count);
}

static void scalar_that_is_newer_on_the_device(void) {
    int limit = 1, count = 0;
#pragma acc data copyin(limit)
    {
#pragma acc serial present(limit)
        limit = 290;
#pragma acc parallel loop reduction(+ : count)
        for (int i = 0; i < limit; i++)
            count++;
    }
    CHECK_EQUAL(290, count);
}

static void changed_inside_the_region(int n) {
    int count = 0;
#pragma acc parallel copy(count)
    {
        n *= 100;
#pragma acc loop reduction(+ : count)
        for (int i = 0; i < n; i++)
            count++;
    }
    CHECK_EQUAL(700, count);
}

static void expressions(const Range *range, int n) {
    int sum = 0;
#pragma acc parallel loop copyin(range[0 : 1]) reduction(+ : sum)
    for (int i = range->first; i < (range->last < n ? range->last : n) + half_of(n) + (int)sqrt(n); i++)
        sum += i;
    for (int i = 4; i < 30 + 25 + 7; i++)
        sum -= i;
    CHECK_EQUAL(0, sum);
}

static void triangle(void) {
    int visits[N][N] = {{0}};
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
#pragma acc loop
        for (int j = i; j < N; j += i + 1)
            visits[i][j]++;
    EACH(i, N)
        EACH(j, N)
            CHECK_EQUAL(j >= i && (j - i) % (i + 1) == 0, visits[i][j]);
}

int main(void) {
    written_by_an_earlier_region();
    scalar_that_is_newer_on_the_device();
    changed_inside_the_region(7);
    expressions(&(Range){4, 30}, 50);
    triangle();
}
