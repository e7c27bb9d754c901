/* MPI's start and end, and the set of all nodes. */
#ifndef ACCC_RUNTIME_XMP_WORLD_WORLD_H
#define ACCC_RUNTIME_XMP_WORLD_WORLD_H

#include "runtime/xmp/support/memory.h"
#include "runtime/xmp/support/messages.h"

#include <mpi.h>

typedef struct World {
    bool is_running;
    MPI_Comm users;        /* MPI_COMM_WORLD, or what xmp_init was given. */
    MPI_Comm communicator; /* A copy, so that our messages and the program's never meet. */
    int rank, size;
} World;

extern World world;

/* Nodes post their messages to each other in the same order, so one tag serves each purpose. */
enum { TAG_EXCHANGE, TAG_MEETING, TAG_GROUP, TAG_REQUEST, TAG_REQUEST_DETAIL, TAG_REPLY, TAG_FAILURE };

/* All nodes must call it together. Does nothing the second time. */
void world_start(void);
/* Makes sure of `users`, `rank` and `size`. Once the program has started MPI, one node may call it alone, and at any
 * later time. */
void world_inquire(void);

/* For a node that is about to stop with an error: whether it is the one to print it. */
bool world_claim_failure(void);

#endif
