#include "check.h"

#include <openacc.h>
#include <xmp.h>

/* On four nodes the last owns no row. */
enum { ROWS = 6, COLUMNS = 5, LENGTH = 11, STALE = -7 };

static int grid[ROWS][COLUMNS], dealt[LENGTH], blocks[LENGTH];
#pragma xmp nodes p[*]
#pragma xmp template rows[ROWS]
#pragma xmp template round[LENGTH]
#pragma xmp template line[LENGTH]
#pragma xmp distribute rows[block] onto p
#pragma xmp distribute round[cyclic(2)] onto p
#pragma xmp distribute line[block] onto p
#pragma xmp align grid[i][*] with rows[i]
#pragma xmp align dealt[i] with round[i]
#pragma xmp align blocks[i] with line[i]
#pragma xmp shadow grid[1][0]

/* What the host's copy holds after the device's has become `value`. */
static int on_host(int value) {
    return acc_get_device_type() == acc_device_host ? value : STALE;
}

static void check_halos_and_sections(void) {
    int sum = 100;
#pragma xmp loop on rows[i]
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            grid[i][j] = STALE;
#pragma acc data copyin(grid [0:ROWS] [0:COLUMNS])
    {
#pragma xmp reflect_init(grid) width(/ periodic / 1, 0) acc
        for (int round = 1; round <= 2; round++) {
#pragma acc parallel loop collapse(2)
#pragma xmp loop on rows[i]
            for (int i = 0; i < ROWS; i++)
                for (int j = 0; j < COLUMNS; j++)
                    grid[i][j] = round * (10 * i + j);
#pragma xmp reflect_do(grid) acc
        }
#pragma xmp loop on rows[i] reduction(+ : sum)
#pragma acc parallel loop reduction(+ : sum)
        for (int i = 0; i < ROWS; i++)
            sum += i * (grid[i - 1][1] - grid[i + 1][2]);
#pragma acc update self(grid [1:3])
    }
    int expected = 100;
    for (int i = 0; i < ROWS; i++)
        expected += i * 2 * (10 * ((i + ROWS - 1) % ROWS) + 1 - 10 * ((i + 1) % ROWS) - 2);
    CHECK_EQUAL(expected, sum);
#pragma xmp loop on rows[i]
    for (int i = 0; i < ROWS; i++)
        CHECK_EQUAL(i >= 1 && i < 4 ? 2 * (10 * i + 4) : on_host(2 * (10 * i + 4)), grid[i][4]);
}

static void check_gmove(void) {
    int whole[LENGTH];
#pragma xmp loop on line[i]
    for (int i = 0; i < LENGTH; i++)
        blocks[i] = STALE;
#pragma acc data create(dealt) copyin(blocks)
    {
#pragma acc parallel async
        {
#pragma xmp loop on round[i]
#pragma acc loop
            for (int i = 0; i < LENGTH; i++)
                dealt[i] = i * i;
        }
#pragma xmp barrier acc
#pragma xmp gmove acc async(1)
        blocks [0:LENGTH] = dealt [LENGTH - 1:LENGTH:-1];
#pragma xmp wait_async(1)
#pragma xmp gmove acc(blocks)
        whole[:] = blocks[:];
    }
    for (int i = 0; i < LENGTH; i++)
        CHECK_EQUAL(i * i, whole[LENGTH - 1 - i]);
#pragma xmp loop on line[i]
    for (int i = 0; i < LENGTH; i++)
        CHECK_EQUAL(on_host(whole[i]), blocks[i]);
}

/* The index of a loop over `cyclic` counts the node's elements, and the body sees the global one. */
static void check_cyclic_loops(void) {
    int turns[LENGTH][2], whole[LENGTH][2], i, sum = 0;
#pragma xmp template each[LENGTH + 1]
#pragma xmp distribute each[cyclic] onto p
#pragma xmp align turns[i][*] with each[i + 1]
#pragma xmp loop on each[i + 1]
#pragma acc parallel loop collapse(2) copyout(turns)
    for (i = 0; i < LENGTH; i++)
        for (int j = 0; j < 2; j++)
            turns[i][j] = j ? xmpc_node_num() : i;
#pragma xmp loop on each[i + 1] reduction(+ : sum)
#pragma acc kernels copyin(turns)
    for (i = 2; i < LENGTH - 1; i++)
        sum += i * turns[i][0];
#pragma xmp gmove
    whole[:][:] = turns[:][:];
    for (i = 0; i < LENGTH; i++) {
        CHECK(whole[i][0] == i && whole[i][1] == (i + 1) % xmp_num_nodes());
        sum -= i >= 2 && i < LENGTH - 1 ? i * i : 0;
    }
    CHECK_EQUAL(0, sum);
}

static void check_collectives(void) {
    int node = xmp_node_num(), count = xmp_num_nodes();
    int values[2] = {node, 2 * node}, sent = node, total = 1000;
#pragma acc data copy(values, sent, total)
    {
        if (on_host(0) == STALE)
            values[0] = sent = total = STALE;
#pragma xmp reduction(+ : values) acc
#pragma xmp bcast(sent) from p[count - 1] acc
#pragma xmp loop on line[i] reduction(+ : total) acc
#pragma acc parallel loop reduction(+ : total)
        for (int i = 0; i < LENGTH; i++)
            total += i;
        CHECK_EQUAL(on_host(count), sent);
    }
    CHECK(values[0] == count * (count + 1) / 2 && values[1] == count * (count + 1));
    CHECK_EQUAL(count, sent);
    CHECK_EQUAL(1000 + LENGTH * (LENGTH - 1) / 2, total);
}

int main(void) {
    check_halos_and_sections();
    check_gmove();
    check_cyclic_loops();
    check_collectives();
    return 0;
}
