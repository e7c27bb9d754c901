/* The loops of ../nbody.c under OpenMP. */
#include "../common/nbody_problem.h"

static double advance(Bodies *bodies, int steps) {
    int n = bodies->count;
    const double *mass = bodies->mass;
    double *x = bodies->position[0], *y = bodies->position[1], *z = bodies->position[2];
    double *vx = bodies->velocity[0], *vy = bodies->velocity[1], *vz = bodies->velocity[2];
    double start = wall_seconds();
    for (int step = 0; step < steps; step++) {
#pragma omp parallel for
        for (int i = 0; i < n; i++) {
            double ax = 0, ay = 0, az = 0;
#pragma omp simd reduction(+ : ax, ay, az)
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
#pragma omp parallel for simd
        for (int i = 0; i < n; i++) {
            x[i] += NBODY_TIME_STEP * vx[i];
            y[i] += NBODY_TIME_STEP * vy[i];
            z[i] += NBODY_TIME_STEP * vz[i];
        }
    }
    return wall_seconds() - start;
}

int main(int argc, char **argv) {
    return nbody_main(argc, argv, advance);
}
