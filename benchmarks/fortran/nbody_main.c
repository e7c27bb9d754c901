/* Runs nbody.f90 on the problem of ../nbody.c. */
#include "../common/nbody_problem.h"

double timed_steps(int n, const double *mass, double *x, double *y, double *z, double *vx, double *vy, double *vz,
                   int steps, double time_step, double softening);

static double advance(Bodies *bodies, int steps) {
    double **position = bodies->position, **velocity = bodies->velocity;
    return timed_steps(bodies->count, bodies->mass, position[0], position[1], position[2], velocity[0], velocity[1],
                       velocity[2], steps, NBODY_TIME_STEP, NBODY_SOFTENING);
}

int main(int argc, char **argv) {
    return nbody_main(argc, argv, advance);
}
