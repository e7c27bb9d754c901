/* Routines in another file call back into this one and share a global with it. Both files have a static `helper` and
 * a static `factor`. */
// with: parts/physics.c
#include "../parts/compare.h"
#include "parts/physics.h"

enum { N = 50 };

static double factor = 4;
#pragma acc declare copyin(factor)

static double helper(int index) {
    return squared(index) / factor;
}

double height_of(int index) {
    return helper(index) + gravity;
}

static double own_energy(int i) {
    return energy((Body){2, i}, helper(i));
}

static void vector_routine(void) {
    Body bodies[N];
    double totals[N];
    EACH(i, N)
        bodies[i] = (Body){i + 1, SAMPLE(i)};
#pragma acc parallel loop copyin(bodies) copyout(totals)
    for (int i = 0; i < N; i++)
        totals[i] = total_energy(i, bodies);
    EACH(i, N)
        CHECK_EQUAL(total_energy(i, bodies), totals[i]);
}

int main(void) {
    for (int value = 8; value <= 10; value += 2) {
        set_gravity(value);
        CHECK_FUNCTION(own_energy);
        vector_routine();
    }
}
