#include "physics.h"

double gravity;
#pragma acc declare create(gravity)

static double factor = 0.5;
#pragma acc declare copyin(factor)

static double helper(Body body) {
    return factor * body.mass * squared(body.speed);
}

#pragma acc routine seq
double energy(Body body, double height) {
    return helper(body) + body.mass * gravity * height;
}

double total_energy(int count, const Body *bodies) {
    double total = 0;
#pragma acc loop vector reduction(+ : total)
    for (int i = 0; i < count; i++)
        total += energy(bodies[i], height_of(i));
    return total;
}

void set_gravity(double value) {
    gravity = value;
#pragma acc update device(gravity)
}
