// A maximum or minimum passes over NaNs as fmax and fmin do, also when it is found by comparisons.
// targets: host opencl
#include "check.h"

#include <math.h>

enum { COUNT = 103 };

int main(void) {
    double x[COUNT], most = -1000;
    float least = 1000;
    for (int i = 0; i < COUNT; i++)
        x[i] = i % 3 == 0 ? NAN : (double)(i * 7 % 50 - 20);
#pragma acc parallel loop reduction(max : most) reduction(min : least)
    for (int i = 0; i < COUNT; i++) {
        most = fmax(x[i], most);
        least = (float)fmin(least, x[i]);
    }
    CHECK_EQUAL(29, most);
    CHECK_EQUAL(-20, least);
}
