/* The program starts and ends MPI itself, although its declarations run before main, and has messages of its own under
 * way while directives communicate. */
// ranks: 1 3
#include "check.h"
#include <mpi.h>
#include <xmp.h>

enum { N = 10 };

#pragma xmp nodes p[*]
#pragma xmp template t[N]
#pragma xmp distribute t[block] onto p
static int a[N];
#pragma xmp align a[i] with t[i]

int main(int argc, char **argv) {
    int me, count, received = -1, whole[N];
    CHECK(MPI_Init(&argc, &argv) == MPI_SUCCESS);
    MPI_Comm_rank(MPI_COMM_WORLD, &me);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    CHECK(me == xmpc_node_num() && xmp_get_mpi_comm() == MPI_COMM_WORLD);

    MPI_Request request;
    MPI_Irecv(&received, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
#pragma xmp loop on t[i]
    for (int i = 0; i < N; i++)
        a[i] = 100 + i;
#pragma xmp gmove
    whole[:] = a[:];
    MPI_Send(&me, 1, MPI_INT, (me + 1) % count, 0, MPI_COMM_WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    CHECK_EQUAL((me + count - 1) % count, received);
    CHECK(whole[0] == 100 && whole[N - 1] == 100 + N - 1);

    /* The owners answer while they wait in MPI's barrier. */
#pragma xmp task on p[0]
#pragma xmp gmove out
    a[:] = whole[N - 1:N:-1];
    CHECK(MPI_Barrier(MPI_COMM_WORLD) == MPI_SUCCESS);
#pragma xmp loop on t[i]
    for (int i = 0; i < N; i++)
        CHECK_EQUAL(100 + N - 1 - i, a[i]);

#pragma xmp task on p[count / 2:]
    {
        int first = me;
        MPI_Bcast(&first, 1, MPI_INT, 0, xmp_get_mpi_comm());
        CHECK_EQUAL(count / 2, first);
        CHECK(MPI_Barrier(xmp_get_mpi_comm()) == MPI_SUCCESS);
    }
    return MPI_Finalize();
}
