#include "runtime/xmp/world/groups.h"

#include "runtime/include/xmp.h"
#include "runtime/xmp/communication/remote.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static Group *groups, *all;

typedef struct Entered {
    Group *executing, *numbering;
} Entered;

/* The tasks and loops that this node is in, outermost first. */
static Entered *entered;
static size_t entered_count;

Group *group_of(const int *ranks, int count) {
    for (Group *group = groups; group; group = group->next)
        if (group->count == count && memcmp(group->ranks, ranks, count * sizeof *ranks) == 0)
            return group;
    Group *group = new_zeroed(1, sizeof *group);
    *group = (Group){.count = count, .communicator = MPI_COMM_NULL, .next = groups};
    group->ranks = memcpy(new_zeroed(count, sizeof *ranks), ranks, count * sizeof *ranks);
    group->indices = memset(new_zeroed(world.size, sizeof *ranks), -1, world.size * sizeof *ranks);
    for (int i = 0; i < count; i++)
        group->indices[ranks[i]] = i;
    return groups = group;
}

Group *group_of_all(void) {
    if (all)
        return all;
    int *ranks = new_zeroed(world.size, sizeof *ranks);
    for (int i = 0; i < world.size; i++)
        ranks[i] = i;
    all = group_of(ranks, world.size);
    free(ranks);
    return all;
}

/* By messages between pairs, which need no communicator of the group's. */
void group_barrier(Group *group) {
    int own = group_own_index(group);
    for (int distance = 1; distance < group->count; distance *= 2) {
        int next = group->ranks[(own + distance) % group->count];
        int previous = group->ranks[modulo(own - distance, group->count)];
        MPI_Request sent, received;
        MPI_Isend(NULL, 0, MPI_BYTE, next, TAG_MEETING, world.communicator, &sent);
        MPI_Irecv(NULL, 0, MPI_BYTE, previous, TAG_MEETING, world.communicator, &received);
        remote_wait(&received);
        remote_wait(&sent);
    }
}

MPI_Comm group_communicator(Group *group) {
    if (group == group_of_all())
        return world.communicator;
    if (group->communicator != MPI_COMM_NULL)
        return group->communicator;
    /* Making it blocks, and a member that has yet to come may be waiting for this node to answer a gmove. */
    group_barrier(group);
    MPI_Group everyone, members;
    MPI_Comm_group(world.communicator, &everyone);
    MPI_Group_incl(everyone, group->count, group->ranks, &members);
    MPI_Comm_create_group(world.communicator, members, TAG_GROUP, &group->communicator);
    MPI_Group_free(&members);
    MPI_Group_free(&everyone);
    return group->communicator;
}

static Entered innermost(void) {
    world_inquire();
    return entered_count ? entered[entered_count - 1] : (Entered){group_of_all(), group_of_all()};
}

Group *executing_group(void) {
    return innermost().executing;
}

void executing_push(Group *group, bool renumbers) {
    Entered inner = {group, renumbers ? group : innermost().numbering};
    entered = with_room(entered, entered_count, sizeof *entered);
    entered[entered_count++] = inner;
}

void accc_xmp_iterate(void) {
    assert(entered_count > 0);
    entered[entered_count - 1].numbering = executing_group();
}

void accc_xmp_leave(void) {
    assert(entered_count > 0);
    entered_count--;
}

Word gmoves_shared_with(int rank) {
    Word count = 0;
    for (const Group *group = groups; group; group = group->next)
        count += group_has(group, rank) ? group->gmoves : 0;
    return count;
}

void groups_free(void) {
    while (groups) {
        Group *group = groups;
        groups = group->next;
        if (group->communicator != MPI_COMM_NULL)
            MPI_Comm_free(&group->communicator);
        free(group->ranks);
        free(group->indices);
        free(group);
    }
    free(entered);
    entered = NULL;
    entered_count = 0;
    all = NULL;
}

int accc_xmp_communicator(void) {
    Group *group = executing_group();
    return MPI_Comm_c2f(group == group_of_all() ? world.users : group_communicator(group));
}

int xmpc_node_num(void) {
    return group_own_index(innermost().numbering);
}

int xmp_node_num(void) {
    return xmpc_node_num() + 1;
}

int xmp_num_nodes(void) {
    return innermost().numbering->count;
}

int xmpc_all_node_num(void) {
    world_inquire();
    return world.rank;
}

int xmp_all_node_num(void) {
    return xmpc_all_node_num() + 1;
}

int xmp_all_num_nodes(void) {
    world_inquire();
    return world.size;
}
