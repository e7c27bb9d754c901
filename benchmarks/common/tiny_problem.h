/* A plucked string, whose time step is two tiny regions that each need all of the one before. It measures the cost of a
 * region. This is all of the benchmark but the steps. */
#ifndef ACCC_BENCHMARKS_TINY_PROBLEM_H
#define ACCC_BENCHMARKS_TINY_PROBLEM_H

#include "harness.h"

#include <math.h>

#define TINY_STIFFNESS 0.25

/* A step changes the inner velocities by the curvature, then the inner heights by the new velocities. Returns the
 * seconds that the steps took, with the string already on the device. */
typedef double Vibrate(int n, double *height, double *velocity, int steps);

static inline double *plucked_string(int n) {
    double *height = NEW_ARRAY(double, n);
    for (int i = 1; i < n - 1; i++)
        height[i] = i % 17 / 16.0;
    return height;
}

static inline void serial_steps(int n, double *height, double *velocity, long long steps) {
    for (long long step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++)
            velocity[i] += TINY_STIFFNESS * (height[i - 1] - 2 * height[i] + height[i + 1]);
        for (int i = 1; i < n - 1; i++)
            height[i] += velocity[i];
    }
}

static inline int tiny_main(int argc, char **argv, Vibrate *vibrate) {
    int steps = count_argument(argc, argv, 1, "steps", 10);
    int n = count_argument(argc, argv, 2, "points", 1000);
    printf("Tiny regions: %d steps of two regions, %d points\n", steps, n);
    double *height = plucked_string(n), *velocity = NEW_ARRAY(double, n);
    double *serial_height = plucked_string(n), *serial_velocity = NEW_ARRAY(double, n);

    vibrate(n, height, velocity, 1); /* Warms up. */
    double seconds = vibrate(n, height, velocity, steps);

    /* Nothing damps the string, so one lost or misplaced region shows at the end. */
    serial_steps(n, serial_height, serial_velocity, steps + 1LL);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        wrong += !(fabs(height[i] - serial_height[i]) + fabs(velocity[i] - serial_velocity[i]) <= 1e-9);
    free(height);
    free(velocity);
    free(serial_height);
    free(serial_velocity);
    printf("%d wrong points\n", wrong);
    return report(1e6 * seconds / steps / 2, "us/region", wrong == 0);
}

#endif
