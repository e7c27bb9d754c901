/* Ordered sets of nodes, their communicators, and the executing set. */
#ifndef ACCC_RUNTIME_XMP_WORLD_GROUPS_H
#define ACCC_RUNTIME_XMP_WORLD_GROUPS_H

#include "runtime/xmp/world/world.h"

/* Equal groups are one object, which lasts as long as MPI. */
typedef struct Group {
    int count;
    int *ranks;
    int *indices; /* For each rank of the world, its index in `ranks`, or -1. */
    MPI_Comm communicator;
    Word gmoves; /* That this node has been through while the group was executing. */
    struct Group *next;
} Group;

Group *group_of(const int *ranks, int count);
Group *group_of_all(void);

static inline bool group_has(const Group *group, int rank) {
    return group->indices[rank] >= 0;
}

static inline int group_own_index(const Group *group) {
    return group->indices[world.rank];
}

/* The first call makes it, so all members must call together. */
MPI_Comm group_communicator(Group *group);
void group_barrier(Group *group);

Group *executing_group(void);
/* Unless it renumbers, xmp_node_num and xmp_num_nodes go on counting in the set around it. */
void executing_push(Group *group, bool renumbers);

Word gmoves_shared_with(int rank);

void groups_free(void);

#endif
