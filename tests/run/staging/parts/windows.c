/* Cached sections that slide with the loops that the threads share out. */
#include "grids.h"

static void line(int n, const int *a, int *b) {
    int most = -1000;
#pragma acc parallel loop copyin(a[:n]) copy(b[:n]) reduction(max : most)
    for (int i = 0; i < n; i++) {
#pragma acc cache(a[i - 1 : 3]) // expect-info: 'a[i - 1 : 3]' is cached in 4104 bytes of local memory, as 1026 elements
        b[i] = i == 0 || i == n - 1 ? a[i] : a[i - 1] - 3 * a[i + 1];
        most = b[i] > most ? b[i] : most;
    }
    int reached = 0;
    EACH(i, n) {
        CHECK_EQUAL(i == 0 || i == n - 1 ? a[i] : a[i - 1] - 3 * a[i + 1], b[i]);
        CHECK(b[i] <= most);
        reached |= b[i] == most;
    }
    CHECK(reached);
}

/* Some reads lie outside the section, and of others only the run can tell. */
static void stray_reads(int n, const int *a, int *b) {
#pragma acc parallel loop gang vector vector_length(32) copyin(a[:n]) copy(b[:n])
    for (int i = 0; i < n - 5; i++) {
#pragma acc cache(readonly : a[i : 2]) // expect-info: 2 reads are tested at run time
        b[i] = a[i] + a[i + 1] + a[i + 5] + a[i * 7 % n] + a[i > 0 ? i - 1 : 0];
    }
    EACH(i, n - 5)
        CHECK_EQUAL(a[i] + a[i + 1] + a[i + 5] + a[i * 7 % n] + a[i > 0 ? i - 1 : 0], b[i]);
}

static int neighbours(int n, int m, int a[n][m], int i, int j) {
    return (i > 0 ? a[i - 1][j] : 0) - (i < n - 1 ? a[i + 1][j] : 0) + (j > 0 ? a[i][j - 1] : 0) + 2 * a[i][j];
}

static void planes(int n, int m, int a[n][m], int b[n][m]) {
#pragma acc parallel loop collapse(2) copyin(a[:n]) copy(b[:n])
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
#pragma acc cache(a[i - 1 : 3][j - 1 : 3]) // expect-info: as 34 x 34 elements
            b[i][j] = (i > 0 ? a[i - 1][j] : 0) - (i < n - 1 ? a[i + 1][j] : 0) + (j > 0 ? a[i][j - 1] : 0) + 2 * a[i][j];
        }
#pragma acc parallel loop gang worker num_workers(4) copyin(a[:n]) copy(b[:n]) // expect-info: tiles of 16 x 32
    for (int i = 0; i < n; i++) {
#pragma acc loop vector
        for (int j = 0; j < m; j++) {
#pragma acc cache(a[i][j]) // expect-info: 'a[i][j]' is cached
            b[i][j] += a[i][j];
        }
    }
#pragma acc parallel loop gang copyin(a[:n]) copy(b[:n])
    for (int i = 0; i < n; i++) {
#pragma acc loop vector
        for (int j = 0; j < m; j++) {
#pragma acc cache(a[i - 1 : 3][j - 1 : 3]) // expect-info: as 3 x 514 elements
            b[i][j] += (i > 0 ? a[i - 1][j] : 0) - (i < n - 1 ? a[i + 1][j] : 0) + (j > 0 ? a[i][j - 1] : 0) + 2 * a[i][j];
        }
    }
    EACH(i, n)
        EACH(j, m)
            CHECK_EQUAL(2 * neighbours(n, m, a, i, j) + a[i][j], b[i][j]);
}

/* The window hangs over the one row that there is, where a load would fault. */
static void overhang(int n, int m, long pitch, const int *a, int *b) {
#pragma acc parallel loop collapse(2) copyin(a[:n * m]) copy(b[:n * m])
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            const int(*rows)[pitch] = (const void *)a;
#pragma acc cache(rows[i - 1 : 3][j]) // expect-info: as 34 x 32 elements
            b[i * m + j] = i == 0 || i == n - 1 ? 1 : rows[i - 1][j] - rows[i + 1][j];
        }
    EACH(k, n * m)
        CHECK_EQUAL(k < m || k >= (n - 1) * m ? 1 : a[k - m] - a[k + m], b[k]);
}

/* The same, where only the data tell which rows are read. */
static void unforeseen_overhang(int n, int m, long pitch, const int *a, int *b) {
#pragma acc parallel loop collapse(2) copyin(a[:n * m]) copy(b[:n * m])
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            const int(*rows)[pitch] = (const void *)a;
#pragma acc cache(rows[i - 1 : 2][j]) // expect-info: only where all of it lies in memory that the runtime allocated
            b[i * m + j] = rows[i > 1 ? i - 1 : 0][j];
        }
    EACH(k, n * m)
        CHECK_EQUAL(a[k < m ? k : k - m], b[k]);
    EACH(k, n * m)
        b[k] = k >= m;
#pragma acc parallel loop collapse(2) copyin(a[:n * m]) copy(b[:n * m])
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            const int(*rows)[pitch] = (const void *)a;
#pragma acc cache(rows[i - 1][j]) // expect-info: only where all of it lies in memory that the runtime allocated
            if (b[i * m + j])
                b[i * m + j] = rows[i - 1][j];
        }
    EACH(k, n * m)
        CHECK_EQUAL(k < m ? 0 : a[k - m], b[k]);
}

static void table(int n, const int *a, int *b) {
    short squares[101];
    EACH(i, 101)
        squares[i] = (short)(i * i);
#pragma acc parallel loop copyin(a[:n], squares) copy(b[:n])
    for (int i = 0; i < n; i++) {
#pragma acc cache(squares) // expect-info: 'squares' is cached in 202 bytes
        b[i] = squares[a[i] + 50] - squares[1];
    }
    EACH(i, n)
        CHECK_EQUAL((a[i] + 50) * (a[i] + 50) - 1, b[i]);
}

/* A region with only vector loops is one gang, which waits after each. */
static void one_gang(int n, const int *a, int *b) {
    int *c = zeros(n);
#pragma acc parallel copyin(a[:n]) copy(b[:n]) create(c[:n])
    {
#pragma acc loop vector
        for (int i = 0; i < n; i++)
            c[n - 1 - i] = a[i];
#pragma acc loop vector
        for (int i = 1; i < n; i++) {
#pragma acc cache(c[i - 1 : 2]) // expect-info: is cached
            b[i] = c[i - 1] - c[i];
        }
    }
    for (int i = 1; i < n; i++)
        CHECK_EQUAL(a[n - i] - a[n - 1 - i], b[i]);
    free(c);
}

void check_windows(void) {
    EACH(i, GRIDS) {
        int n = grids[i][0], m = grids[i][1], *a = samples(n * m), *b = zeros(n * m);
        line(n * m, a, b);
        stray_reads(n * m, a, b);
        planes(n, m, (void *)a, (void *)b);
        overhang(n, m, n == 1 ? FAR_PITCH : m, a, b);
        unforeseen_overhang(n, m, n == 1 ? FAR_PITCH : m, a, b);
        table(n * m, a, b);
        one_gang(n * m, a, b);
        free(a);
        free(b);
    }
}
