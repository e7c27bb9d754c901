/* Nests that come close to a shape that a pass looks for, and that it must not take at face value. */
// targets: cuda
#include "check.h"

/* Large enough to be tiled, and no multiple of a tile. */
enum { N = 70, TERMS = 20, LONG_SUM = 160 };

static int a[N * TERMS], b[N * TERMS], c[N * N], numbers[N * N];

/* A subscript that faults, and sizes that the compiler cannot see. */
static volatile long hidden_far = 1L << 40;
static volatile int hidden_n = N;

#define EACH(i, count) for (int i = 0; i < (count); i++)
#define TERM (a[i * TERMS + k] * b[k * n + j])
#define CHECK_SUMS(count, term)         \
    EACH(i, n)                          \
    EACH(j, n) {                        \
        int sum = 0;                    \
        EACH(k, count)                  \
        sum += (term);                  \
        CHECK_EQUAL(sum, c[i * n + j]); \
    }

/* The points past the edges of a tiled product run its terms too. */
static void products(int n, long far) {
#pragma acc parallel loop collapse(2)
    EACH(i, n)
    EACH(j, n) {
        const int *weights = b + numbers[1];
        int sum = 0;
        EACH(k, TERMS)
        sum += TERM * weights[k];
        c[i * n + j] = sum;
    }
    CHECK_SUMS(TERMS, TERM * b[k + 2])
#pragma acc parallel loop collapse(2) copyin(b)
    EACH(i, n)
    EACH(j, n) {
        int sum = 0;
        EACH(k, TERMS)
        sum += TERM + (j < n ? 1 : b[k + far]);
        c[i * n + j] = sum;
    }
    CHECK_SUMS(TERMS, TERM + 1)
#pragma acc parallel loop collapse(2) copyin(a)
    EACH(i, n)
    EACH(j, n) {
        int sum = 0;
        EACH(k, TERMS) {
            sum += a[(numbers[i] ? 0 : far) + i * TERMS + k] * b[k * n + j];
            sum += numbers[i];
        }
        c[i * n + j] = sum;
    }
    CHECK_SUMS(TERMS, TERM + i + 1)
#pragma acc parallel
    {
        int table[2] = {1, 2};
#pragma acc loop collapse(2)
        EACH(i, n)
        EACH(j, n) {
            int sum = 0;
            EACH(k, TERMS)
            sum += TERM * table[j < n ? k % 2 : far];
            c[i * n + j] = sum;
        }
    }
    CHECK_SUMS(TERMS, TERM * (1 + k % 2))
}

static void product_through_a_changed_subscript(int n) {
    static double sums[N * N];
    static int places[N * N];
    EACH(at, n * n)
    places[at] = at;
#pragma acc parallel loop collapse(2)
    EACH(i, n)
    EACH(j, n) {
        int place = places[i * n + j];
        places[i * n + j] = 0;
        EACH(k, TERMS)
        sums[place] += TERM;
    }
    EACH(at, n * n)
    c[at] = (int)sums[at];
    CHECK_SUMS(TERMS, TERM)
}

/* Its growth with i is 0, but for the conversion. */
#define WRAPPED a[(unsigned char)(i + k + 100) - i + n]

static void long_sums(int n) {
#pragma acc parallel loop
    EACH(i, n) {
        int sum = 0;
#pragma acc loop reduction(+ : sum)
        EACH(k, LONG_SUM)
        sum += WRAPPED;
        c[i] = sum;
    }
#pragma acc parallel loop
    EACH(i, n) {
        int sum = 0, untouched[2] = {1, 2};
#pragma acc loop reduction(+ : sum, untouched)
        EACH(k, LONG_SUM)
        sum += a[k] * b[i];
        c[n + i] = sum + untouched[1];
    }
    EACH(i, n) {
        int wrapped = 0, plain = 2;
        EACH(k, LONG_SUM) {
            wrapped += WRAPPED;
            plain += a[k] * b[i];
        }
        CHECK_EQUAL(wrapped, c[i]);
        CHECK_EQUAL(plain, c[n + i]);
    }
}

static void pointer_as_inner_index(int n) {
#pragma acc parallel loop copyin(a)
    EACH(i, n) {
        int sum = 0;
#pragma acc loop reduction(+ : sum)
        for (const int *p = a; p < a + 6; p += 2)
            sum += p[i];
        c[i] = sum;
    }
    EACH(i, n)
    CHECK_EQUAL(a[i] + a[i + 2] + a[i + 4], c[i]);
}

static void counter_of_a_row(int n) {
#pragma acc parallel loop
    EACH(i, n) {
        int count = 0, *next = &count;
#pragma acc loop
        EACH(j, n) {
            int slot;
#pragma acc atomic capture
            slot = (*next)++;
            c[i * n + slot] = -slot;
        }
    }
    EACH(at, n * n)
    CHECK_EQUAL(-(at % n), c[at]);
}

static void bound_that_is_never_read(int n, long far) {
    int widths[2] = {n, n};
    c[0] = 7;
#pragma acc parallel loop firstprivate(widths) copy(c)
    EACH(i, n - N) {
#pragma acc loop
        EACH(j, widths[far])
        c[i * n + j] = 1;
    }
    CHECK_EQUAL(7, c[0]);
}

static void private_section_in_two_nests(int n, int *work) {
#pragma acc parallel private(work[:TERMS])
    {
#pragma acc loop gang
        EACH(i, n)
        EACH(k, TERMS)
        work[k] = k;
#pragma acc loop gang
        EACH(i, n)
        EACH(k, TERMS)
        c[i * TERMS + k] = work[k];
    }
    EACH(at, n * TERMS)
    CHECK_EQUAL(at % TERMS, c[at]);
}

static void subscript_from_an_inner_block(int n) {
    static double wide[N * N];
#pragma acc parallel loop
    EACH(i, n) {
        int row;
        {
            int half = i / 2;
            row = 2 * half + i % 2;
        }
        wide[row * n + 1] = row + 5;
    }
    EACH(i, n)
    CHECK_EQUAL(i + 5, wide[i * n + 1]);
}

int main(void) {
    EACH(at, N * TERMS) {
        a[at] = at % 11 - 5;
        b[at] = at % 13 - 6;
    }
    EACH(at, N * N)
    numbers[at] = at + 1;
    products(hidden_n, hidden_far);
    product_through_a_changed_subscript(hidden_n);
    long_sums(hidden_n);
    pointer_as_inner_index(hidden_n);
    counter_of_a_row(hidden_n);
    bound_that_is_never_read(hidden_n, hidden_far);
    private_section_in_two_nests(hidden_n, b);
    subscript_from_an_inner_block(hidden_n);
}
