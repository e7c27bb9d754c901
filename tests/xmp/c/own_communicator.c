/* An MPI program splits its ranks, and each half is all the nodes that XcalableMP sees. Inquiries need no other
 * node, before that or after MPI has ended. */
// ranks: 3
#include "check.h"
#include <mpi.h>
#include <xmp.h>

static int sum_on_nodes(int value) {
#pragma xmp nodes p[*]
#pragma xmp reduction(+:value) on p
    return value;
}

int main(int argc, char **argv) {
    int me;
    MPI_Comm half;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &me);
    if (me == 1)
        CHECK(xmp_num_nodes() == 3 && xmp_node_num() == 2 && xmp_wtick() > 0);
    MPI_Comm_split(MPI_COMM_WORLD, me % 2, me, &half);
    xmp_init(half);
    CHECK_EQUAL(me % 2 ? 1 : 2, xmp_all_num_nodes());
    CHECK_EQUAL(me % 2 ? 11 : 22, sum_on_nodes(10 + me));
    xmp_finalize();
    CHECK(MPI_Finalize() == MPI_SUCCESS);
    CHECK_EQUAL(me / 2, xmpc_node_num());
    return 0;
}
