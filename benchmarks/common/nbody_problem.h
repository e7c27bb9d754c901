/* Gravitating bodies, all pairs, in double precision. This is all of the benchmark but the time steps. */
#ifndef ACCC_BENCHMARKS_NBODY_PROBLEM_H
#define ACCC_BENCHMARKS_NBODY_PROBLEM_H

#include "harness.h"
#include "nbody_constants.h"
#include "npb_random.h"

#include <math.h>

enum { NBODY_SAMPLES = 64 };

typedef struct Bodies {
    int count;
    double *mass;
    double *position[3];
    double *velocity[3];
} Bodies;

/* A step changes every velocity by the forces, then every position by the new velocity. Returns the seconds that the
 * steps took, with the bodies already on the device. */
typedef double Advance(Bodies *bodies, int steps);

static inline Bodies random_bodies(int count) {
    uint64_t state = NPB_SEED;
    Bodies bodies;
    bodies.count = count;
    bodies.mass = NEW_ARRAY(double, count);
    for (int i = 0; i < count; i++)
        bodies.mass[i] = (0.5 + npb_random(&state)) / count;
    for (int axis = 0; axis < 3; axis++) {
        bodies.position[axis] = NEW_ARRAY(double, count);
        bodies.velocity[axis] = NEW_ARRAY(double, count);
        for (int i = 0; i < count; i++) {
            bodies.position[axis][i] = 2 * npb_random(&state) - 1;
            bodies.velocity[axis][i] = 0.1 * npb_random(&state);
        }
    }
    return bodies;
}

static inline void bodies_free(Bodies *bodies) {
    free(bodies->mass);
    for (int axis = 0; axis < 3; axis++) {
        free(bodies->position[axis]);
        free(bodies->velocity[axis]);
    }
}

static inline double serial_acceleration(const Bodies *bodies, int i, int axis) {
    double acceleration = 0;
    for (int j = 0; j < bodies->count; j++) {
        double offset[3], squared = NBODY_SOFTENING;
        for (int k = 0; k < 3; k++) {
            offset[k] = bodies->position[k][j] - bodies->position[k][i];
            squared += offset[k] * offset[k];
        }
        acceleration += bodies->mass[j] * offset[axis] / (squared * sqrt(squared));
    }
    return acceleration;
}

/* How far evenly spaced bodies are from where one serial step takes them. Errors are summed, as fmax drops a NaN. */
static inline double sample_error(const Bodies *before, const Bodies *after) {
    double error = 0;
    for (int sample = 0; sample < NBODY_SAMPLES; sample++) {
        int i = (int)((long long)sample * (before->count - 1) / (NBODY_SAMPLES - 1));
        for (int axis = 0; axis < 3; axis++) {
            double velocity = before->velocity[axis][i] + NBODY_TIME_STEP * serial_acceleration(before, i, axis);
            double position = before->position[axis][i] + NBODY_TIME_STEP * velocity;
            error += fabs(after->velocity[axis][i] - velocity) + fabs(after->position[axis][i] - position);
        }
    }
    return error;
}

/* Forces cancel in pairs, so the centre of mass keeps its velocity. That tests every body and every step. */
static inline double centre_of_mass_error(const Bodies *before, const Bodies *after, double elapsed) {
    double error = 0;
    for (int axis = 0; axis < 3; axis++) {
        double off_course = 0;
        for (int i = 0; i < before->count; i++) {
            double moved = after->position[axis][i] - before->position[axis][i];
            off_course += before->mass[i] * (moved / elapsed - before->velocity[axis][i]);
        }
        error += fabs(off_course);
    }
    return error;
}

static inline int nbody_main(int argc, char **argv, Advance *advance) {
    int count = count_argument(argc, argv, 1, "bodies", 500);
    int steps = count_argument(argc, argv, 2, "steps", 2);
    printf("N-body: %d bodies, %d steps\n", count, steps);
    Bodies initial = random_bodies(count), bodies = random_bodies(count);

    advance(&bodies, 1); /* Also warms up. */
    double first_step_error = sample_error(&initial, &bodies);
    double seconds = advance(&bodies, steps);
    double centre_error = centre_of_mass_error(&initial, &bodies, (steps + 1.0) * NBODY_TIME_STEP);
    bodies_free(&initial);
    bodies_free(&bodies);

    printf("error of the serial sample %.1e, of the centre of mass %.1e\n", first_step_error, centre_error);
    return report(1e3 * seconds / steps, "ms/step", first_step_error <= 1e-12 && centre_error <= 1e-12);
}

#endif
