/* The host of nbody.pzc. With -DMERGED, in both, all steps are one launch.
 *     nbody [BODIES [STEPS]] */
#include "../common/nbody_problem.h"
#include "host.h"

static double advance(Bodies *bodies, int steps) {
    int n = bodies->count;
    size_t size = (size_t)n * sizeof(double), threads = (size_t)n * LANES;
    double *arrays[] = {bodies->mass,        bodies->position[0], bodies->position[1], bodies->position[2],
                        bodies->velocity[0], bodies->velocity[1], bodies->velocity[2]};
    cl_mem buffers[COUNT_OF(arrays)];
    for (int i = 0; i < COUNT_OF(arrays); i++)
        buffers[i] = new_buffer(arrays[i], size);

    double start = wall_seconds();
#ifdef MERGED
    run("advance", threads, (int[]){steps, n}, 2, buffers, COUNT_OF(buffers));
#else
    for (int step = 0; step < steps; step++) {
        run("accelerate", threads, &n, 1, buffers, COUNT_OF(buffers));
        run("move", (size_t)n, &n, 1, buffers, COUNT_OF(buffers));
    }
#endif
    clFinish(device.queue);
    double seconds = wall_seconds() - start;

    for (int i = 0; i < COUNT_OF(arrays); i++) {
        if (arrays[i] != bodies->mass)
            read_buffer(buffers[i], arrays[i], size);
        clReleaseMemObject(buffers[i]);
    }
    return seconds;
}

int main(int argc, char **argv) {
    open_device(argv[0]);
    return nbody_main(argc, argv, advance);
}
