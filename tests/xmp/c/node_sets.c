/* Which nodes communicate together: rows and columns of a grid, and the sets that a loop's reduction spans. */
// ranks: 2 4 6
// expect-stderr: warning: the on clause names node 2, which is outside the executing set
#include "check.h"
#include <xmp.h>

enum { ROWS = 5, COLUMNS = 7 };

#pragma xmp nodes p[*][2]
#pragma xmp template t[ROWS][COLUMNS]
#pragma xmp distribute t[cyclic][block] onto p

static int me, height;

static void sets_of_an_asterisk(void) {
#pragma xmp nodes column[*] = p[:][*]
#pragma xmp nodes bottom[1] = column[height - 1]
#pragma xmp template line[COLUMNS]
#pragma xmp distribute line[block] onto column
    int source[ROWS][COLUMNS], copy[COLUMNS], last = me, sum = me, size = 0;
#pragma xmp align source[i][j] with t[i][j]
#pragma xmp align copy[j] with line[j]
#pragma xmp bcast(last) from bottom on column
#pragma xmp reduction(+:sum) on p[*][:]
#pragma xmp task on column
    size = xmp_num_nodes();
    CHECK_EQUAL(2 * (height - 1) + me % 2, last);
    CHECK_EQUAL(2 * (me - me % 2) + 1, sum);
    CHECK_EQUAL(height, size);

#pragma xmp loop on t[i][j]
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            source[i][j] = 10 * i + j;
#pragma xmp gmove
    copy[:] = source[3][:];
    sum = 0;
#pragma xmp loop on line[j] reduction(+:sum)
    for (int j = 0; j < COLUMNS; j++)
        sum += copy[j];
    CHECK_EQUAL(30 * COLUMNS + 21, sum);
}

static void sibling_tasks_meet(void) {
    int count = 1;
#pragma xmp tasks
    {
#pragma xmp task on p[:][0]
        {
#pragma xmp reduction(+:count) on p
        }
#pragma xmp task on p[:][1]
        {
#pragma xmp reduction(+:count) on p
        }
    }
    CHECK_EQUAL(2 * height, count);
}

static void iterations_count_once(void) {
    int repeated = 100, in_one_row = 100;
#pragma xmp loop on t[*][j] reduction(+:repeated)
    for (int j = 0; j < COLUMNS; j++)
        repeated += j;
#pragma xmp loop on t[1][j] reduction(+:in_one_row)
    for (int j = 0; j < COLUMNS; j++)
        in_one_row += j;
    CHECK_EQUAL(121, repeated);
    CHECK_EQUAL(121, in_one_row);

#pragma xmp loop(i) on t[i][:]
    for (int i = 0; i < ROWS; i++) {
        long product = 3;
#pragma xmp loop(j) on t[i][j] reduction(*:product)
        for (int j = 0; j < COLUMNS; j++)
            product *= j == i ? i + 2 : 1;
        CHECK_EQUAL(3 * (i + 2), product);
    }
}

static int place_in_set(void) {
    return 10 * xmp_num_nodes() + xmpc_node_num();
}

static void numbers_in_loops(void) {
    int iterations = 0;
#pragma xmp loop(i) on t[i][:]
    for (int i = 0; i < ROWS; i++) {
        int members = 1;
#pragma xmp reduction(+:members)
        CHECK(members == 2 && xmpc_node_num() == me && xmp_num_nodes() == 2 * height);
        CHECK_EQUAL(20 + me % 2, place_in_set());
#pragma xmp task on t[i][0]
        CHECK_EQUAL(1, xmp_num_nodes());
    }
#pragma xmp loop(i) on p[i][:] reduction(+:iterations)
    for (int i = 0; i < xmp_num_nodes() / 2; i++) {
        CHECK(xmpc_node_num() == me % 2 && xmp_num_nodes() == 2);
        iterations++;
    }
    CHECK_EQUAL(height, iterations);
}

/* The extreme value stands at several places, and the order of their owners is not that of the iterations. */
static void ties_go_by_iteration(void) {
    double top = 0, bottom = 0;
    int top_i = -1, top_j = -1, bottom_i = -1, bottom_j = -1;
#pragma xmp loop on t[i][j] reduction(firstmax:top/top_i, top_j/) reduction(lastmin:bottom/bottom_i, bottom_j/)
    for (int i = 0; i < ROWS; i++) {
        for (int j = 0; j < COLUMNS; j++) {
            double value = (i == 1 && j == 5) || (i == 2 && j == 0) || (i == 3 && j == 1) ? 1 : 0;
            if (value > top) {
                top = value;
                top_i = i;
                top_j = j;
            }
            if (-value <= bottom) {
                bottom = -value;
                bottom_i = i;
                bottom_j = j;
            }
        }
    }
    CHECK(top == 1 && top_i == 1 && top_j == 5);
    CHECK(bottom == -1 && bottom_i == 3 && bottom_j == 1);
}

static void operators_on_any_type(void) {
    unsigned char bits = 1 << me;
    unsigned long long largest = me == 1 ? ~0ULL : 1;
    long double half = 0.5L;
    float all = me == 1 ? 0.25F : 2;
    _Bool any = me == 1;
#pragma xmp reduction(^:bits)
#pragma xmp reduction(max:largest)
#pragma xmp reduction(+:half) async(2)
#pragma xmp reduction(&&:all) async(2)
#pragma xmp reduction(||:any)
    while (!xmp_test_async(2))
        continue;
    CHECK_EQUAL((1 << 2 * height) - 1, bits);
    CHECK(largest == ~0ULL && half == height && all == 1 && any);
}

int main(void) {
    me = xmpc_node_num();
    height = xmp_num_nodes() / 2;
    sets_of_an_asterisk();
    sibling_tasks_meet();
    iterations_count_once();
    numbers_in_loops();
    ties_go_by_iteration();
    operators_on_any_type();
    return 0;
}
