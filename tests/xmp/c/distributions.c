// ranks: 1 2 3 4
// Each format gives every element to the node that the specification says, and loops and subscripts agree with it.
#include "check.h"
#include <xmp.h>

enum { N = 10 };

#pragma xmp nodes p[*]
#pragma xmp template blocks[N], wide[N], dealt[N], pairs[N], few[2], given[:]
#pragma xmp distribute [block] onto p :: blocks, few
#pragma xmp distribute wide[block(N)] onto p
#pragma xmp distribute dealt[cyclic] onto p
#pragma xmp distribute pairs[cyclic(2)] onto p
#pragma xmp distribute given[gblock(*)] onto p

int in_blocks[N], in_wide[N], in_dealt[N], in_pairs[N], in_few[2], shifted[N - 3];
static int *in_given;
#pragma xmp align in_blocks[i] with blocks[i]
#pragma xmp align in_wide[:] with wide[:]
#pragma xmp align in_dealt[i] with dealt[i]
#pragma xmp align in_pairs[i] with pairs[i]
#pragma xmp align in_few[i] with few[i]
#pragma xmp align in_given[i] with given[i]
#pragma xmp align shifted[i] with pairs[2 + i + 1]

static int me, nodes;

#define PRAGMA(text) _Pragma(#text)

/* Every node learns what the owners stored, and that each element had one owner. */
#define CHECK_OWNERS(array, where, count, owner)          \
    do {                                               \
        int runs[count] = {0}, whole[count];           \
        PRAGMA(xmp loop on where reduction(+:runs))     \
        for (int i = 0; i < (count); i++) {            \
            array[i] = 100 * i + me;                   \
            runs[i]++;                                 \
        }                                              \
        PRAGMA(xmp gmove)                              \
        whole[:] = array[0:count];                 \
        for (int i = 0; i < (count); i++) {            \
            CHECK_EQUAL(1, runs[i]);                   \
            CHECK_EQUAL(100 * i + (owner), whole[i]);  \
        }                                              \
    } while (0)

static void gblock_with_empty_nodes(void) {
    int sizes[4] = {0};
    sizes[nodes / 2] = 3;
    sizes[nodes - 1] += N - 3;
#pragma xmp template_fix [gblock(sizes)] given[N]
    in_given = xmp_malloc(xmp_desc_of(in_given), N);
    CHECK_OWNERS(in_given, given[i], N, i < 3 ? nodes / 2 : nodes - 1);
    free(in_given);
}

/* Parentheses list the fastest dimension first, and count nodes and templates from 1. */
static void both_notations(void) {
    int columns = nodes % 2 ? 1 : 2, rows = nodes / columns;
#pragma xmp nodes grid(columns, *)
#pragma xmp template t(5, -1:5)
#pragma xmp distribute t[block][cyclic] onto grid
    int a[7][5], whole[7][5];
#pragma xmp align a[j][i] with t(i + 1, j - 1)
#pragma xmp loop(i, j) on t[j - 1][i + 1]
    for (int j = 0; j < 7; j++)
        for (int i = 0; i < 5; i++)
            a[j][i] = me;
#pragma xmp gmove
    whole[:][:] = a[:][:];
    for (int j = 0; j < 7; j++)
        for (int i = 0; i < 5; i++)
            CHECK_EQUAL(j / ((7 + rows - 1) / rows) * columns + i % columns, whole[j][i]);
}

static void on_some_nodes(void) {
#pragma xmp nodes last[1] = p[nodes - 1]
#pragma xmp template t[N]
#pragma xmp distribute t[block] onto last
    int a[N];
#pragma xmp align a[i] with t[i]
    CHECK_OWNERS(a, t[i], N, nodes - 1);
}

static void replicated_along_a_template_dimension(void) {
#pragma xmp nodes column[*][1]
#pragma xmp template t[nodes][N]
#pragma xmp distribute t[block][block] onto column
    int a[N];
#pragma xmp align a[j] with t[*][j]
#pragma xmp loop on t[*][j]
    for (int j = 0; j < N; j++)
        a[j] = j + me;
#pragma xmp reduction(+:a)
    for (int j = 0; j < N; j++)
        CHECK_EQUAL(j * nodes + nodes * (nodes - 1) / 2, a[j]);
}

int main(void) {
    me = xmpc_node_num();
    nodes = xmp_num_nodes();
    CHECK_OWNERS(in_blocks, blocks[i], N, i / ((N + nodes - 1) / nodes));
    CHECK_OWNERS(in_wide, wide[i], N, 0);
    CHECK_OWNERS(in_dealt, dealt[i], N, i % nodes);
    CHECK_OWNERS(in_pairs, pairs[i], N, i / 2 % nodes);
    CHECK_OWNERS(in_few, few[i], 2, nodes > 1 ? i : 0);
    CHECK_OWNERS(shifted, pairs[i + 3], N - 3, (i + 3) / 2 % nodes);
    gblock_with_empty_nodes();
    both_notations();
    on_some_nodes();
    replicated_along_a_template_dimension();
    return 0;
}
