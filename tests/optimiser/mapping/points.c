/* Loops long enough for a thread to take several iterations, with every kind of edge. */
#include "check.h"

#include <math.h>
#include <stdlib.h>

enum { MOST = 300000 };

static void stream(int n, int step) {
    float *a = malloc(MOST * 2 * sizeof *a), *b = malloc(MOST * 2 * sizeof *b);
    for (int i = 0; i < MOST * 2; i++)
        a[i] = b[i] = (float)(i % 7);
    double total = 0;
    int largest = -1;
#pragma acc parallel loop copy(a[:MOST * 2], b[:MOST * 2]) reduction(+ : total) reduction(max : largest)
    for (int i = 3; i < 3 + n * step; i += step) {
        a[i] += 1;
        b[i] = a[i] * 2;
        total += b[i] - a[i];
        if (i % 5 == 0 && i > largest)
            largest = i;
    }
    double expected = 0;
    int wrong = 0, expected_largest = -1;
    for (int i = 0; i < MOST * 2; i++) {
        int ran = i >= 3 && i < 3 + n * step && (i - 3) % step == 0;
        wrong += a[i] != (float)(i % 7 + ran) || b[i] != (ran ? a[i] * 2 : a[i]);
        expected += ran ? a[i] : 0;
        expected_largest = ran && i % 5 == 0 ? i : expected_largest;
    }
    CHECK_EQUAL(0, wrong);
    CHECK(total == expected);
    CHECK_EQUAL(expected_largest, largest);
    free(a);
    free(b);
}

/* The second store may change what the first stored, so the last load must be a real one. */
static int aliased_stores(int n, int *a, int *same) {
    int total = 0;
#pragma acc parallel loop copy(a[:n]) present(same[:n]) reduction(+ : total)
    for (int i = 0; i < n; i++) {
        a[i] = 5;
        same[i] = a[i] + 1;
        total += a[i];
    }
    return total;
}

#define AT(k, j, i) (((k)*ny + (j)) * nx + (i))
#define AROUND(k, j, i)                                                                              \
    (u[AT(k, j, i - 1)] + 2 * u[AT(k, j, i + 1)] + 3 * u[AT(k, j - 1, i)] + 4 * u[AT(k, j + 1, i)] + \
     5 * u[AT(k - 1, j, i)])

/* The loops stand in the wrong order, and are collapsed and interchanged. */
static void stencil(int nz, int ny, int nx) {
    int size = nx * ny * nz, wrong = 0;
    double *u = malloc(size * sizeof *u), *v = calloc(size, sizeof *v), change = 0, expected = 0;
    for (int at = 0; at < size; at++)
        u[at] = at % 1013;
#pragma acc parallel loop copyin(u[:size]) copy(v[:size]) reduction(+ : change)
    for (int k = 1; k < nz; k++) {
#pragma acc loop reduction(+ : change)
        for (int i = 1; i < nx - 1; i++) {
#pragma acc loop reduction(+ : change)
            for (int j = 1; j < ny - 1; j++) {
                v[AT(k, j, i)] = AROUND(k, j, i);
                change += fabs(v[AT(k, j, i)] - u[AT(k, j, i)]);
            }
        }
    }
    for (int k = 0; k < nz; k++)
        for (int j = 0; j < ny; j++)
            for (int i = 0; i < nx; i++) {
                int is_inner = k > 0 && j > 0 && j < ny - 1 && i > 0 && i < nx - 1;
                wrong += v[AT(k, j, i)] != (is_inner ? AROUND(k, j, i) : 0);
                expected += is_inner ? fabs(v[AT(k, j, i)] - u[AT(k, j, i)]) : 0;
            }
    CHECK_EQUAL(0, wrong);
    CHECK(change == expected);
    free(u);
    free(v);
}

/* The nests become kernels of their own, which share the region's reduction and its private scalar. */
static void two_nests(void) {
    int a[20][30], b[30], offset = 1, total = 5;
#pragma acc parallel reduction(+ : total) copyout(a, b)
    {
        offset += 2;
#pragma acc loop collapse(2) reduction(+ : total)
        for (int i = 0; i < 20; i++)
            for (int j = 0; j < 30; j++)
                total += a[i][j] = offset;
        offset *= 2;
#pragma acc loop reduction(+ : total)
        for (int j = 0; j < 30; j++)
            total += b[j] = offset;
    }
    CHECK_EQUAL(5 + 600 * 3 + 30 * 6, total);
    CHECK_EQUAL(3, a[19][29]);
    CHECK_EQUAL(6, b[29]);
}

static void ends_of_the_index_range(void) {
    long total = 0;
#pragma acc parallel loop reduction(+ : total)
    for (int i = 2147483647 - 1000; i < 2147483647; i++)
        total += 2147483647 - i;
    CHECK_EQUAL(500500, total);
    total = 0;
#pragma acc parallel loop gang reduction(+ : total)
    for (int row = 0; row < 2; row++) {
        int first = row ? -2147483647 - 1 : 2147483647 - 40;
#pragma acc loop vector reduction(+ : total)
        for (int i = first; i < first + 40; i++)
            total += i - first;
    }
    CHECK_EQUAL(2 * 780, total);
}

int main(void) {
    stream(0, 1);
    stream(1, 1);
    stream(8192, 1);
    stream(MOST - 11, 2);
    int *a = malloc(MOST * sizeof *a);
    CHECK_EQUAL(6 * MOST, aliased_stores(MOST, a, a));
    free(a);
    stencil(3, 3, 3);
    stencil(2, 5, 2);
    stencil(4, 29, 101);
    stencil(7, 400, 5);
    stencil(51, 45, 128);
    two_nests();
    ends_of_the_index_range();
    return 0;
}
