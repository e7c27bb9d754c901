#include "runtime/xmp/world/machine.h"

#include "runtime/include/accc_cooperation.h"
#include "runtime/xmp/world/world.h"

#include <sched.h>
#include <stdlib.h>

static int rank_count = 1;

static int count_core_sharers(MPI_Comm machine) {
    cpu_set_t own, *all = new_zeroed(rank_count, sizeof *all);
    if (sched_getaffinity(0, sizeof own, &own) != 0)
        CPU_ZERO(&own);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, all, sizeof own, MPI_BYTE, machine);
    int sharers = 0;
    for (int i = 0; i < rank_count; i++) {
        CPU_AND(&all[i], &all[i], &own);
        sharers += CPU_COUNT(&all[i]) > 0;
    }
    free(all);
    return sharers ? sharers : rank_count;
}

void machine_share(void) {
    MPI_Comm machine;
    MPI_Comm_split_type(world.communicator, MPI_COMM_TYPE_SHARED, world.rank, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &rank_count);
    AcccProcess process = {.rank = world.rank, .core_sharers = count_core_sharers(machine)};
    MPI_Comm_rank(machine, &process.place);
    MPI_Comm_free(&machine);
    accc_share_machine(process);
}

int machine_rank_count(void) {
    return rank_count;
}
