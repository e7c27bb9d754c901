// ranks: 1 2 3 4
// gmove, array, and array assignments with no directive.
#include "check.h"
#include <xmp.h>

#define N 13

#pragma xmp nodes p[*]
#pragma xmp template blocks[N], triples[N], rows[3][N]
#pragma xmp distribute blocks[block] onto p
#pragma xmp distribute triples[cyclic(3)] onto p
#pragma xmp distribute rows[block][*] onto p

int a[N], b[N];
double c[N], m[3][N];
#pragma xmp align [i] with blocks[i] :: a, b
#pragma xmp align c[i] with triples[i]
#pragma xmp align m[i][j] with rows[i][j]

#define PRAGMA(text) _Pragma(#text)
#define CHECK_ALL(section, want)          \
    do {                                  \
        double whole[N];                  \
        PRAGMA(xmp gmove)                 \
        whole[:] = section;             \
        for (int i = 0; i < N; i++)       \
            CHECK_EQUAL(want, whole[i]);  \
    } while (0)

static int ramp[N];

static void moves(void) {
#pragma xmp gmove
    a[:] = ramp[:];
#pragma xmp gmove
    c[:] = -1;
#pragma xmp gmove
    c[1:4:3] = a[N - 1:4:-2];
    CHECK_ALL(c[:], i % 3 == 1 ? N - 1 - i / 3 * 2 : -1);
    struct {
        int one, *many;
    } record = {0, ramp};
#pragma xmp gmove
    record.one = a[N - 2];
#pragma xmp gmove
    m[2][:] = record.one;
#pragma xmp gmove async(7)
    m[2][3:2] = record.many[5:2];
#pragma xmp wait_async(7)
    CHECK_ALL(m[2][:], i == 3 || i == 4 ? i + 2 : N - 2);
#pragma xmp gmove
    a[1:N - 1] = a[0:N - 1];
    CHECK_ALL(a[:], i ? i - 1 : 0);
}

static void one_sided_moves(void) {
    int fetched[N] = {0};
#pragma xmp gmove
    a[:] = ramp[:];
#pragma xmp barrier
#pragma xmp task on p[0]
    {
#pragma xmp gmove in
        fetched[:] = a[:];
        CHECK_EQUAL(N - 1, fetched[N - 1]);
        fetched[:] *= 2;
#pragma xmp gmove out
        b[:] = fetched[:];
    }
#pragma xmp barrier
    CHECK_ALL(b[:], 2 * i);
}

static void array_statements(void) {
#pragma xmp array on blocks[:]
    a[:] = ramp[:];
#pragma xmp array on blocks
    b[:] = 1;
#pragma xmp array on blocks[2:5:2]
    b[2:5:2] += abs(a[2:5:2] - ramp[0:5] * 3);
    CHECK_ALL(b[:], i % 2 || i < 2 || i > 10 ? 1 : 1 + abs(i - (i / 2 - 1) * 3));
#pragma xmp array on triples(0:N - 1)
    c[:] = ramp[N - 1:N:-1] / 2.0;
    CHECK_ALL(c[:], (N - 1 - i) / 2.0);
    m[:][:] = 0;
#pragma xmp array on rows[1][:]
    m[1][:] = ramp[:];
#pragma xmp array on rows[:][1:N - 1]
    m[:][1:N - 1] = m[:][0:N - 1];
    CHECK_ALL(m[1][:], i ? i - 1 : 0);
    int marks[N] = {0};
#pragma xmp array on triples[:]
    marks[:] = 1;
    for (int i = 0; i < N; i++)
        CHECK_EQUAL(i / 3 % xmp_num_nodes() == xmpc_node_num(), marks[i]);
}

static void overlapping_pointers(void) {
    int values[4] = {1, 2, 3, 4}, *later = values + 1;
    later[0:3] *= values[0:3] * 0.5;
    CHECK(values[0] == 1 && values[1] == 1 && values[2] == 3 && values[3] == 6);
    values[0] = 2;
    values[:] = values[:] * values[0];
    CHECK(values[0] == 4 && values[3] == 12);
}

int main(void) {
    for (int i = 0; i < N; i++)
        ramp[i] = i;
    moves();
    one_sided_moves();
    array_statements();
    overlapping_pointers();
    return 0;
}
