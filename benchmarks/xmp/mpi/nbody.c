/* All-pairs N-body with plain MPI between the ranks, and the loops of ../nbody.c on each rank's device.
 *     nbody [BODIES [STEPS]] */
#include "../../common/nbody_problem.h"

#include <mpi.h>

typedef struct Partition {
    int rank, rank_count;
    int *firsts, *counts;
} Partition;

static Partition partition_of(int n) {
    Partition parts;
    MPI_Comm_rank(MPI_COMM_WORLD, &parts.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &parts.rank_count);
    parts.firsts = NEW_ARRAY(int, parts.rank_count);
    parts.counts = NEW_ARRAY(int, parts.rank_count);
    for (int rank = 0; rank < parts.rank_count; rank++) {
        parts.firsts[rank] = (int)((long long)n * rank / parts.rank_count);
        parts.counts[rank] = (int)((long long)n * (rank + 1) / parts.rank_count) - parts.firsts[rank];
    }
    return parts;
}

static void gather(const Partition *parts, double *values) {
    MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DOUBLE, values, parts->counts, parts->firsts, MPI_DOUBLE, MPI_COMM_WORLD);
}

static double advance(Bodies *bodies, int steps) {
    int n = bodies->count;
    Partition parts = partition_of(n);
    int first = parts.firsts[parts.rank], count = parts.counts[parts.rank], end = first + count;
    const double *mass = bodies->mass;
    double *x = bodies->position[0], *y = bodies->position[1], *z = bodies->position[2];
    double *vx = bodies->velocity[0], *vy = bodies->velocity[1], *vz = bodies->velocity[2];
    double seconds;
#pragma acc data copyin(mass[:n]) copy(x[:n], y[:n], z[:n], vx [first:count], vy [first:count], vz [first:count])
    {
        MPI_Barrier(MPI_COMM_WORLD);
        double start = wall_seconds();
        for (int step = 0; step < steps; step++) {
#pragma acc kernels
            for (int i = first; i < end; i++) {
                double ax = 0, ay = 0, az = 0;
                for (int j = 0; j < n; j++) {
                    double dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
                    double inverse = 1.0 / sqrt(NBODY_SOFTENING + dx * dx + dy * dy + dz * dz);
                    double strength = mass[j] * inverse * inverse * inverse;
                    ax += strength * dx;
                    ay += strength * dy;
                    az += strength * dz;
                }
                vx[i] += NBODY_TIME_STEP * ax;
                vy[i] += NBODY_TIME_STEP * ay;
                vz[i] += NBODY_TIME_STEP * az;
            }
#pragma acc kernels
            for (int i = first; i < end; i++) {
                x[i] += NBODY_TIME_STEP * vx[i];
                y[i] += NBODY_TIME_STEP * vy[i];
                z[i] += NBODY_TIME_STEP * vz[i];
            }
            if (parts.rank_count == 1)
                continue;
#pragma acc update self(x [first:count], y [first:count], z [first:count])
            for (int axis = 0; axis < 3; axis++)
                gather(&parts, bodies->position[axis]);
#pragma acc update device(x[:first], y[:first], z[:first], x [end:n - end], y [end:n - end], z [end:n - end])
        }
        MPI_Barrier(MPI_COMM_WORLD);
        seconds = wall_seconds() - start;
    }
    for (int axis = 0; axis < 3; axis++)
        gather(&parts, bodies->velocity[axis]);
    free(parts.firsts);
    free(parts.counts);
    return seconds;
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int status = nbody_main(argc, argv, advance);
    MPI_Finalize();
    return status;
}
