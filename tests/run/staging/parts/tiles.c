/* What a tile stages by itself. */
#include "grids.h"

static void five_points(int n, int m, int a[n][m], int b[n][m]) {
    long sum = 0;
    // expect-info@+1: 'a' is read by several iterations, so it is staged in 720 bytes of local memory, as 10 x 18
#pragma acc parallel loop tile(16, 8) copyin(a[:n]) copy(b[:n]) reduction(+ : sum)
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < m - 1; j++) {
            b[i][j] = a[i - 1][j] + 2 * a[i + 1][j] + 3 * a[i][j - 1] + 4 * a[i][j + 1];
            sum += b[i][j];
        }
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < m - 1; j++) {
            CHECK_EQUAL(a[i - 1][j] + 2 * a[i + 1][j] + 3 * a[i][j - 1] + 4 * a[i][j + 1], b[i][j]);
            sum -= b[i][j];
        }
    CHECK_EQUAL(0, sum);
}

/* With one row and a vast pitch, a load from a neighbouring row would fault. */
static void guarded_edges(int n, int m, long pitch, const int *a, int *b) {
#pragma acc parallel loop tile(*, *) copyin(a[:n * m]) copy(b[:n * m]) // expect-info: as 34 x 34 elements
    for (int i = n - 1; i >= 0; i--)
        for (int j = 0; j < m; j++) {
            long at = i * pitch + j;
            if (j == 0 || j >= m - 1)
                continue;
            b[at] = (i > 0 ? a[at - pitch] : 7) + a[at - 1] - a[at + 1] + (i + 1 < n ? 2 * a[at + pitch] : 9);
        }
    EACH(i, n)
        EACH(j, m) {
            long at = i * pitch + j;
            if (j == 0 || j >= m - 1)
                CHECK_EQUAL(0, b[at]);
            else
                CHECK_EQUAL((i ? a[at - pitch] : 7) + a[at - 1] - a[at + 1] + (i + 1 < n ? 2 * a[at + pitch] : 9), b[at]);
        }
}

static void transposes(int n, int m, const int *a, int *b) {
    // expect-info@+1: 'a' is read across the lanes, so it is staged in 4224 bytes of local memory, as 32 x 32
#pragma acc parallel loop tile(32, 32) copyin(a[:n * m]) copy(b[:n * m])
    for (int j = 0; j < m; j++)
        for (int i = 0; i < n; i++)
            b[j * n + i] = a[i * m + j];
#pragma acc parallel loop tile(32, 32) copyin(a[:n * m]) copy(b[:n * m]) // expect-info: 'a' is read across the lanes
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            b[j * n + i] += a[i * m + j];
    EACH(i, n)
        EACH(j, m)
            CHECK_EQUAL(2 * a[i * m + j], b[j * n + i]);
}

static void convolution(int n, int m, const int *a, int *b, int threads) {
    const int weights[3][3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
    // expect-info@+1: 'a' is read by several iterations
#pragma acc parallel loop tile(7, 5) vector_length(threads) copyin(a[:n * m]) copy(b[:n * m])
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            int sum = 0;
            for (int y = -1; y <= 1; y++)
                for (int x = -1; x <= 1; x++)
                    if (i + y >= 0 && i + y < n && j + x >= 0 && j + x < m)
                        sum += weights[y + 1][x + 1] * a[(i + y) * m + j + x];
            b[i * m + j] = sum;
        }
    EACH(i, n)
        EACH(j, m)
            EACH(k, 9)
                if (i + k / 3 > 0 && i + k / 3 <= n && j + k % 3 > 0 && j + k % 3 <= m)
                    b[i * m + j] -= weights[k / 3][k % 3] * a[(i + k / 3 - 1) * m + j + k % 3 - 1];
    EACH(i, n * m)
        CHECK_EQUAL(0, b[i]);
}

/* Each iteration stores to an element, and then reads it under another name. */
static void aliased(int n, const int *from, int *to, int *out) {
    // expect-info@+1: stores that may alias it are tested at run time
#pragma acc parallel loop tile(64) present(from, to) copy(out[:n])
    for (int i = 0; i < n; i++) {
        to[2 * i] = i;
        out[i] = from[2 * i - 1] + from[2 * i] + from[2 * i + 1] + from[2 * i + 3];
    }
}

static void aliases(void) {
    enum { N = 100 };
    int *a = samples(2 * N + 4), out[N];
#pragma acc data copyin(a[:2 * N + 4])
    aliased(N, a + 1, a + 1, out);
    EACH(i, N)
        CHECK_EQUAL(SAMPLE(2 * i) + i + SAMPLE(2 * i + 2) + SAMPLE(2 * i + 4), out[i]);
    free(a);
}

void check_tiles(void) {
    EACH(i, GRIDS) {
        int n = grids[i][0], m = grids[i][1], *a = samples(n * m), *b = zeros(n * m);
        guarded_edges(n, m, n == 1 ? FAR_PITCH : m, a, b);
        five_points(n, m, (void *)a, (void *)b);
        transposes(n, m, a, b);
        convolution(n, m, a, b, 3 + 20 * i);
        free(a);
        free(b);
    }
    aliases();
}
