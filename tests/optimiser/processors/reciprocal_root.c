// Under -ffast-math, the host's reciprocal root is good to the last bits over the whole range of doubles.
// targets: host
// options: -ffast-math
#include "check.h"

#include <math.h>

enum { COUNT = 20000 };

int main(void) {
    static double x[COUNT], root[COUNT];
    for (int i = 0; i < COUNT; i++)
        x[i] = ldexp(1 + (double)i / COUNT, i % 2001 - 1000);
#pragma acc parallel loop
    for (int i = 0; i < COUNT; i++)
        root[i] = 1 / sqrt(x[i]);
    for (int i = 0; i < COUNT; i++)
        CHECK(fabsl(root[i] * sqrtl(x[i]) - 1) < 5e-16L);
}
