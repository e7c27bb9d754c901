// ranks: 1 2 3 4
#include "check.h"
#include <complex.h>
#include <xmp.h>

enum { ROWS = 5, COLUMNS = 7 };

#pragma xmp nodes p[*]

static int me, nodes;

static int wrapped(int index, int size) {
    return (index + size) % size;
}

/* With four nodes in a column, the last has no row. */
static void halos(int columns) {
#pragma xmp nodes grid[*][columns]
#pragma xmp template t[ROWS][COLUMNS]
#pragma xmp distribute t[block][block] onto grid
    double a[ROWS][COLUMNS], b[ROWS][COLUMNS];
#pragma xmp align [i][j] with t[i][j] :: a, b
#pragma xmp shadow [1][1:2] :: a, b
#pragma xmp loop on t[i][j]
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            a[i][j] = b[i][j] = 10 * i + j + 1;
#pragma xmp reflect(a) width(/periodic/1, 0:2) async(3)
#pragma xmp reflect(b) orthogonal
#pragma xmp wait_async(3)
#pragma xmp loop on t[i][j]
    for (int i = 0; i < ROWS; i++) {
        for (int j = 1; j < COLUMNS - 2; j++) {
            CHECK_EQUAL(10 * wrapped(i - 1, ROWS) + j + 3, a[i - 1][j + 2]);
            CHECK_EQUAL(10 * wrapped(i + 1, ROWS) + j + 2, a[i + 1][j + 1]);
            CHECK_EQUAL(10 * i + j, b[i][j - 1]);
            CHECK_EQUAL(i ? 10 * i + j - 9 : 0, b[i - 1][j]);
        }
    }
}

static void full_shadow_and_reduce_shadow(void) {
#pragma xmp template t[COLUMNS], dealt[COLUMNS]
#pragma xmp distribute t[block] onto p
#pragma xmp distribute dealt[cyclic] onto p
    int everywhere[COLUMNS], votes[COLUMNS];
#pragma xmp align everywhere[i] with dealt[i]
#pragma xmp align votes[i] with t[i]
#pragma xmp shadow everywhere[*]
#pragma xmp shadow votes[1]
#pragma xmp loop on dealt[i]
    for (int i = 0; i < COLUMNS; i++)
        everywhere[i] = i * i;
#pragma xmp reflect everywhere
    for (int i = 0; i < COLUMNS; i++)
        CHECK_EQUAL(i * i, everywhere[i]);
#pragma xmp loop on t[i]
    for (int i = 0; i < COLUMNS; i++) {
        votes[i - 1] += 1;
        votes[i + 1] += 10;
    }
#pragma xmp reduce_shadow(votes) width(/periodic/1)
#pragma xmp loop on t[i]
    for (int i = 0; i < COLUMNS; i++)
        CHECK_EQUAL(11, votes[i]);
}

static void reductions(void) {
    struct {
        int counts[2][3];
        double complex z;
    } record = {{{1, 1, 1}, {me, me, me}}, me * I}, *pointer = &record;
    float top = (float)(me % 2);
    int where = me, evens = 1, total = nodes * (nodes - 1) / 2;
#pragma xmp reduction(+:record.counts[1][1:2], pointer->z) async(1)
#pragma xmp reduction(max:top/where/)
#pragma xmp reduction(+:evens) on p[0:(nodes + 1) / 2:2]
#pragma xmp wait_async(1)
    CHECK(record.counts[0][2] == 1 && record.counts[1][0] == me && record.counts[1][2] == total);
    CHECK_EQUAL(total * I, record.z);
    CHECK(top == (nodes > 1) && where == (nodes > 1));
    CHECK_EQUAL(me % 2 ? 1 : (nodes + 1) / 2, evens);
}

static void broadcasts(void) {
#pragma xmp template t[COLUMNS]
#pragma xmp distribute t[cyclic] onto p
    int first = me, last = me, owner = me, upper = me, unset, *heap = calloc(4, sizeof *heap);
    heap[1] = heap[2] = heap[3] = me;
    if (me == 0)
        unset = 5;
#pragma xmp bcast(first, unset)
#pragma xmp bcast(last, heap[1:2]) from p(nodes)
#pragma xmp bcast(owner) from t[5]
#pragma xmp bcast(upper) on p[nodes / 2:]
    CHECK(first == 0 && unset == 5 && last == nodes - 1 && owner == 5 % nodes);
    CHECK(heap[2] == nodes - 1 && heap[3] == me);
    CHECK_EQUAL(me < nodes / 2 ? me : nodes / 2, upper);
    free(heap);
}

static void tasks(void) {
    int half = (nodes + 1) / 2, members = 1, inner = 0;
#pragma xmp tasks
    {
#pragma xmp task on p[0:half]
        {
#pragma xmp nodes these[*] = *
#pragma xmp reduction(+:members)
#pragma xmp barrier
#pragma xmp task on these[half - 1]
            inner = xmp_num_nodes() + 10 * xmp_node_num() + 100 * xmpc_all_node_num();
        }
#pragma xmp task on p[half - 1:]
        if (me >= half)
            members = -xmpc_node_num();
    }
#pragma xmp barrier on p
    CHECK_EQUAL(me < half ? half : half - 1 - me, members);
    CHECK_EQUAL(me == half - 1 ? 11 + 100 * me : 0, inner);
    for (;;) {
#pragma xmp task on p[me]
        break;
    }
    CHECK_EQUAL(nodes, xmp_num_nodes());
}

int main(void) {
    me = xmpc_node_num();
    nodes = xmp_num_nodes();
    halos(1);
    halos(nodes % 2 ? nodes : 2);
    full_shadow_and_reduce_shadow();
    reductions();
    broadcasts();
    tasks();
    return 0;
}
