// targets: pezy
/* Each array would fit a thread's stack by itself. Together they would overflow it, which the simulator reports. */
#include "check.h"

enum { N = 40, LENGTH = 60 };

#pragma acc routine seq
static long mirrored(const long *from, int at) {
    long first[LENGTH], second[LENGTH];
    for (int k = 0; k < LENGTH; k++)
        first[k] = second[LENGTH - 1 - k] = from[k];
    return first[at] + second[at];
}

int main(void) {
    long out[N];
#pragma acc parallel loop gang vector copyout(out)
    for (int i = 0; i < N; i++) {
        long a[LENGTH], b[LENGTH], c[LENGTH], d[LENGTH];
#pragma acc loop seq
        for (int k = 0; k < LENGTH; k++) {
            a[k] = i + k;
            b[k] = 2 * a[k];
            c[k] = 3 * a[k];
            d[k] = 4 * a[k];
        }
        out[i] = mirrored(a, i) + mirrored(b, i) + mirrored(c, i) + mirrored(d, i);
    }
    for (int i = 0; i < N; i++)
        CHECK_EQUAL(10 * (2 * i + LENGTH - 1), out[i]);
    return 0;
}
