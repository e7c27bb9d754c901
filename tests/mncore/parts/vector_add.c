#include "check.h"

enum { N = 16384 };

static double x[N], y[N], z[N];

int main(void) {
    for (int i = 0; i < N; i++) {
        x[i] = i;
        y[i] = 0.5 * (N - 3 * i);
    }
#pragma acc data copyin(x [0:N], y [0:N]) copyout(z [0:N]) l2([1]) l1([1])
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        z[i] = x[i] + y[i];
    for (int i = 0; i < N; i++)
        CHECK_EQUAL(0.5 * (N - i), z[i]);
}
