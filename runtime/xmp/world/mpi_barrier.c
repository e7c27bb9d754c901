/* The program's own MPI_Barrier may be what it waits in while other nodes use gmove in or out, so it answers them too.
 * This takes the place of MPI's function, through the profiling interface. */
#include "runtime/xmp/communication/remote.h"

/* A nonblocking barrier matches no blocking one, so all its members must come here. */
static bool has_only_nodes(MPI_Comm communicator) {
    int is_between_groups, stranger_count;
    if (!world.is_running || communicator == MPI_COMM_NULL)
        return false;
    if (communicator == world.users)
        return true;
    MPI_Comm_test_inter(communicator, &is_between_groups);
    MPI_Group members, nodes, strangers;
    MPI_Comm_group(communicator, &members);
    MPI_Comm_group(world.communicator, &nodes);
    MPI_Group_difference(members, nodes, &strangers);
    MPI_Group_size(strangers, &stranger_count);
    if (strangers != MPI_GROUP_EMPTY)
        MPI_Group_free(&strangers);
    MPI_Group_free(&nodes);
    MPI_Group_free(&members);
    return !is_between_groups && stranger_count == 0;
}

/* Where threads may call MPI at once, another one may be in a directive. */
static bool may_answer(void) {
    int level, is_main;
    MPI_Query_thread(&level);
    MPI_Is_thread_main(&is_main);
    return level != MPI_THREAD_MULTIPLE || is_main;
}

int MPI_Barrier(MPI_Comm comm) {
    if (!has_only_nodes(comm))
        return PMPI_Barrier(comm);
    MPI_Request request;
    int status = MPI_Ibarrier(comm, &request);
    if (status != MPI_SUCCESS)
        return status;
    if (may_answer())
        remote_wait(&request);
    return MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* Fortran's bindings bypass the one above. With mpi_f08 the status is optional. */
void mpi_barrier_(const MPI_Fint *communicator, MPI_Fint *status) {
    int result = MPI_Barrier(MPI_Comm_f2c(*communicator));
    if (status)
        *status = result;
}

void mpi_barrier_f08_(const MPI_Fint *communicator, MPI_Fint *status) {
    mpi_barrier_(communicator, status);
}
