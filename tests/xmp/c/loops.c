// ranks: 1 2 3 4
// options: -fopenmp
#include "check.h"
#include <stddef.h>
#include <string.h>
#include <xmp.h>

#define N 11
#define PRAGMA(text) _Pragma(#text)

#pragma xmp nodes p[*]
#pragma xmp template blocks[N], dealt[N], triples[N], few[2]
#pragma xmp distribute blocks[block] onto p
#pragma xmp distribute few[block] onto p
#pragma xmp distribute dealt[cyclic] onto p
#pragma xmp distribute triples[cyclic(3)] onto p

static int me, nodes, two = 2;

/* The loop runs the iterations that it runs without the directive, each on its owner. */
#define CHECK_HEADER(where, owner, header)              \
    do {                                                \
        int want[N] = {0}, runs[N] = {0};\
        header want[i] = me == (int)(owner);            \
        PRAGMA(xmp loop on where)                       \
        header runs[i]++;                               \
        CHECK(memcmp(want, runs, sizeof want) == 0);    \
    } while (0)

#define CHECK_FORMATS(header)                                        \
    CHECK_HEADER(blocks[i], i / ((N + nodes - 1) / nodes), header);  \
    CHECK_HEADER(dealt[i], i % nodes, header);                       \
    CHECK_HEADER(triples[i], i / 3 % nodes, header)

static void headers(void) {
    CHECK_FORMATS(for (int i = 1; i <= 9; ++i));
    CHECK_FORMATS(for (long i = 1; N > i; i += two));
    CHECK_FORMATS(for (int i = N - 1; i >= 0; i--));
    CHECK_FORMATS(for (int i = 9; i > 0; i = i - 3));
    CHECK_FORMATS(for (size_t i = 0; i != 2; i++));
    CHECK_FORMATS(for (unsigned i = 8; i > 2; i -= 2));
    CHECK_FORMATS(for (int i = 5; i < two; i++));
    CHECK_HEADER(p[i], i, for (int i = 0; i < nodes; i++));
    CHECK_HEADER(p(i + 1), i, for (int i = 0; i < nodes; i++));
}

#define CHECK_TRIANGLE(where, owner, header)                         \
    do {                                                             \
        int want[N][N] = {{0}}, runs[N][N] = {{0}};                  \
        for (int k = 0; k < N; k++)                                  \
            header want[k][i] = me == (int)(owner);                  \
        PRAGMA(xmp loop(i) on where)                                 \
        for (int k = 0; k < N; k++)                                  \
            header runs[k][i]++;                                     \
        CHECK(memcmp(want, runs, sizeof want) == 0);                 \
    } while (0)

static void bounds_that_vary(void) {
    CHECK_TRIANGLE(blocks[i], i / ((N + nodes - 1) / nodes), for (size_t i = 0; i < (size_t)k; i++));
    CHECK_TRIANGLE(blocks[i], i / ((N + nodes - 1) / nodes), for (int i = k; i < N; i += 2));
    CHECK_TRIANGLE(dealt[i], i % nodes, for (int i = k; i >= 0; i--));
    CHECK_TRIANGLE(triples[i], i / 3 % nodes, for (int i = k; i < N; i++));
}

/* The elements that a loop reaches by its own index are those that any other subscript reaches. */
#define CHECK_ELEMENTS(where, array, header) \
    do {                                     \
        array[:] = -1;                       \
        int want[N - 1], got[N - 1];         \
        want[:] = -1;                        \
        header want[i] = i;                  \
        PRAGMA(xmp loop on where)            \
        header array[i] = i;                 \
        PRAGMA(xmp gmove)                    \
        got[:] = array[:];                   \
        CHECK(memcmp(want, got, sizeof want) == 0); \
    } while (0)

static void cyclic_subscripts(void) {
    int a[N - 1], b[N - 1];
#pragma xmp align a[i] with dealt[i + 1]
#pragma xmp align b[i] with triples[i + 1]
    CHECK_ELEMENTS(dealt[i + 1], a, for (int i = 3; i < N - 1; i++));
    CHECK_ELEMENTS(dealt[i + 1], a, for (int i = 9; i >= 0; i--));
    CHECK_ELEMENTS(dealt[i + 1], a, for (int i = 1; i < N - 1; i += two));
    CHECK_ELEMENTS(dealt[i + 1], a, for (int i = 9; i >= 0; i -= 3));
    CHECK_ELEMENTS(triples[i + 1], b, for (size_t i = 0; i < N - 1; i++));
    CHECK_ELEMENTS(triples[i + 1], b, for (int i = 3; i < 9; i++));
    CHECK_ELEMENTS(triples[i + 1], b, for (int i = 9; i > 0; i -= two));
}

static void reductions(void) {
    long sum = 100;
    double product = 3, least = 50;
    unsigned bits = 1U << 20, mask = ~0U;
    int all = 1, any = 0, parity = 1;
#pragma xmp loop on dealt[i] reduction(+:sum) reduction(*:product) reduction(min:least) reduction(|:bits) \
    reduction(&:mask) reduction(&&:all) reduction(||:any) reduction(^:parity)
    for (int i = 1; i < 6; i++) {
        sum += i;
        product *= i;
        least = i + 10 < least ? i + 10 : least;
        bits |= 1U << i;
        mask &= ~(1U << i);
        all = all && i != 4;
        any = any || i == 3;
        parity ^= i;
    }
    CHECK(sum == 115 && product == 360 && least == 11 && bits == (1U << 20 | 62) && mask == ~62U);
    CHECK(!all && any && parity == 0);
    int count = 7;
#pragma xmp loop on few[i] reduction(+:count)
    for (int i = 0; i < 2; i++)
        count++;
    CHECK_EQUAL(9, count);
}

static void places_of_extremes(void) {
    static const int values[N] = {3, 9, 1, 9, 4, 1, 9, 2, 1, 5, 0};
    int top = -1, first = -1, bottom = 99, last = -1;
#pragma xmp loop on dealt[i] reduction(firstmax:top/first/) reduction(lastmin:bottom/last/)
    for (int i = 0; i < N - 1; i++) {
        if (values[i] > top)
            top = values[i], first = i;
        if (values[i] <= bottom)
            bottom = values[i], last = i;
    }
    CHECK(top == 9 && first == 1 && bottom == 1 && last == 8);
}

static int executing_count(void) {
    int count = 1;
#pragma xmp reduction(+:count)
    return count;
}

static int leave_early(void) {
#pragma xmp loop on blocks[i]
    for (int i = 0; i < N; i++)
        return executing_count();
    return 1;
}

static void with_openmp(void) {
    int sum = 0;
#pragma xmp loop on triples[i] reduction(+:sum)
#pragma omp parallel for collapse(2) reduction(+:sum) num_threads(2)
    for (int i = 0; i < N; i++)
        for (int k = 0; k < 2; k++)
            sum += i + k;
#pragma omp parallel for reduction(+:sum) num_threads(2)
#pragma xmp loop on blocks[i] reduction(+:sum)
    for (int i = 0; i < N; i++)
        sum += 1000;
    CHECK_EQUAL(121 + 1000 * N, sum);
}

static void expand_and_margin(void) {
    int width = (N + nodes - 1) / nodes, low = me * width, high = (low + width < N ? low + width : N) - 1;
    int wide[N + 2] = {0}, unbound[N + 2] = {0}, rim[N + 2] = {0};
#pragma xmp loop on blocks[i] expand(1)
    for (int i = 0; i < N; i++)
        wide[i + 1]++;
#pragma xmp loop on blocks[i] expand(/unbound/1:0)
    for (int i = 0; i < N; i++)
        unbound[i + 1]++;
#pragma xmp loop on blocks[i] margin(-1)
    for (int i = 0; i < N; i++)
        rim[i + 1]++;
    for (int i = -1; i <= N; i++) {
        CHECK_EQUAL(i >= low - 1 && i <= high + 1 && i >= 0 && i < N, wide[i + 1]);
        CHECK_EQUAL(i >= low - 1 && i <= high, unbound[i + 1]);
        CHECK_EQUAL(i == low || i == high, rim[i + 1]);
    }
}

static void hidden_index(void) {
    int count = 0;
#pragma xmp loop on blocks[i] reduction(+:count)
    for (int i = 0; i < N; i++)
        for (int i = 0; i < N; i++)
            count++;
    CHECK_EQUAL(N * N, count);
}

int main(void) {
    me = xmpc_node_num();
    nodes = xmp_num_nodes();
    headers();
    bounds_that_vary();
    cyclic_subscripts();
    reductions();
    places_of_extremes();
    CHECK_EQUAL(1, leave_early());
    CHECK_EQUAL(nodes, executing_count());
    with_openmp();
    expand_and_margin();
    hidden_index();
    return 0;
}
