#ifndef ACCC_TESTS_RUN_PHYSICS_H
#define ACCC_TESTS_RUN_PHYSICS_H

typedef struct {
    double mass, speed;
} Body;

extern double gravity;
#pragma acc declare create(gravity)

#pragma acc routine seq
double energy(Body body, double height);

#pragma acc routine vector
double total_energy(int count, const Body *bodies);

/* Each program that uses this file defines it. */
#pragma acc routine seq
double height_of(int index);

void set_gravity(double value);

static inline double squared(double x) {
    return x * x;
}

#endif
