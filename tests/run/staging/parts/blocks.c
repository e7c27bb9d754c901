/* Cached sections in loops over blocks, which a whole gang goes through together. */
#include "grids.h"

#define MIN(a, b) ((a) < (b) ? (a) : (b))

enum { BLOCK = 16 };

typedef struct Body {
    float place, unused;
    int mass;
} Body;

static void forces(int n) {
    Body *bodies = calloc((size_t)n, sizeof *bodies);
    int *force = zeros(n);
    EACH(i, n)
        bodies[i] = (Body){SAMPLE(i), 0, i % 3};
#pragma acc parallel loop copyin(bodies[:n]) copy(force[:n])
    for (int i = 0; i < n; i++) {
        float own = bodies[i].place, sum = 0;
        if (i == 0)
            continue;
        for (int first = 0; first < n; first += BLOCK) {
            int end = first + BLOCK;
            if (end > n)
                end = n;
#pragma acc cache(bodies[first:BLOCK]) // expect-info: is cached in 128 bytes of local memory, as 16 elements
#pragma acc loop reduction(+ : sum)
            for (int j = first; j < end; j++)
                if (j != i)
                    sum += (bodies[j].place - own) * bodies[j].mass;
        }
        force[i] = (int)sum;
    }
    EACH(i, n) {
        EACH(j, i ? n : 0)
            force[i] -= (SAMPLE(j) - SAMPLE(i)) * (j % 3);
        CHECK_EQUAL(0, force[i]);
    }
    free(bodies);
    free(force);
}

/* c = a * transpose(a) */
static void products(int n, int m, const int *a, int *c) {
#pragma acc parallel loop tile(BLOCK, BLOCK) copyin(a[:n * m]) copy(c[:n * n])
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int first = 0; first < m; first += BLOCK) {
                int length = MIN(BLOCK, m - first);
                // expect-info@+2: 'a[i * m + first : length]' is cached in 1024 bytes
                // expect-info@+1: 'a[j * m + first : length]' is cached in 1088 bytes
#pragma acc cache(a[i * m + first : length], a[j * m + first : length])
                for (int k = first; k < first + length; k++)
                    c[i * n + j] += a[i * m + k] * a[j * m + k];
            }
    const int(*rows)[m] = (const void *)a;
#pragma acc parallel loop gang collapse(2) copyin(rows[:n]) copy(c[:n * n])
    for (int top = 0; top < n; top += BLOCK)
        for (int left = 0; left < n; left += BLOCK) {
            int sums[BLOCK][BLOCK] = {{0}};
#pragma acc cache(sums) // expect-info: 'sums' is private to the gang, and is kept in 1024 bytes
            for (int first = 0; first < m; first += BLOCK) {
#pragma acc cache(rows[top:BLOCK][first:BLOCK]) // expect-info: as 16 x 16 elements; 1 read is tested
#pragma acc loop vector collapse(2)
                for (int i = top; i < MIN(top + BLOCK, n); i++)
                    for (int j = left; j < MIN(left + BLOCK, n); j++)
                        for (int k = first; k < first + BLOCK && k < m; k++)
                            sums[i - top][j - left] += rows[i][k] * rows[j][k];
            }
#pragma acc loop vector collapse(2)
            for (int i = top; i < MIN(top + BLOCK, n); i++)
                for (int j = left; j < MIN(left + BLOCK, n); j++)
                    c[i * n + j] += sums[i - top][j - left];
        }
    EACH(i, n)
        EACH(j, n) {
            EACH(k, m)
                c[i * n + j] -= 2 * rows[i][k] * rows[j][k];
            CHECK_EQUAL(0, c[i * n + j]);
        }
}

/* One vector loop stores, under another name, what the next reads. */
static void aliased(int blocks, const int *from, int *to, int *out) {
#pragma acc parallel loop gang present(from, to) copy(out[:blocks * BLOCK])
    for (int block = 0; block < blocks; block++) {
#pragma acc cache(from[block * BLOCK : BLOCK]) // expect-info: stores that may alias it are tested at run time
#pragma acc loop vector
        for (int i = 0; i < BLOCK; i++)
            to[block * BLOCK + i] = from[block * BLOCK + i] + 1;
#pragma acc loop vector
        for (int i = 0; i < BLOCK; i++)
            out[block * BLOCK + i] = from[block * BLOCK + BLOCK - 1 - i];
    }
}

static void aliases(void) {
    enum { BLOCKS = 3, N = BLOCKS * BLOCK };
    int *a = samples(2 * N), out[N];
#pragma acc data copyin(a[:2 * N])
    for (int same = 0; same < 2; same++) {
        aliased(BLOCKS, a, same ? a : a + N, out);
        EACH(i, N)
            CHECK_EQUAL(SAMPLE(i ^ (BLOCK - 1)) + same, out[i]);
    }
    free(a);
}

void check_blocks(void) {
    EACH(i, GRIDS) {
        int n = grids[i][0], m = grids[i][1], *a = samples(n * m), *c = zeros(n * n);
        forces(4 * m + 1);
        products(n, m, a, c);
        free(a);
        free(c);
    }
    aliases();
}
