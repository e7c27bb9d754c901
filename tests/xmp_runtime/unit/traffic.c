#include "traffic.h"

#include <mpi.h>

static Traffic traffic;

static long long bytes_of(int count, MPI_Datatype type) {
    int size;
    MPI_Type_size(type, &size);
    return (long long)count * size;
}

int MPI_Isend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
              MPI_Request *request) {
    traffic.sent_messages++;
    traffic.sent_bytes += bytes_of(count, datatype);
    return PMPI_Isend(buf, count, datatype, dest, tag, comm, request);
}

/* A receive from any source listens for requests, and brings no element. */
int MPI_Irecv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Request *request) {
    if (source != MPI_ANY_SOURCE)
        traffic.received_bytes += bytes_of(count, datatype);
    return PMPI_Irecv(buf, count, datatype, source, tag, comm, request);
}

Traffic traffic_take(void) {
    Traffic taken = traffic;
    traffic = (Traffic){0};
    return taken;
}
