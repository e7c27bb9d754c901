/* An OpenCL device without shared virtual memory runs everything but stored pointers. */
// targets: opencl
// env: ACCC_OPENCL_BUFFERS=1
// expect-output: all else works
// expect-failure: cannot attach 'rows
#include "check.h"

#include <openacc.h>

enum { N = 100000 };

int main(void) {
    static int a[N], b[N];
    int *device = acc_malloc(10 * sizeof(int)), *inside = device + 5, sum = 0, last;
    for (int i = 0; i < N; i++)
        a[i] = i;
#pragma acc parallel loop copyin(a[90000:5]) copyout(zero:b) deviceptr(inside) reduction(+:sum)
    for (int i = 0; i < 5; i++) {
        inside[i] = b[i] = a[90000 + i];
        sum += i;
    }
    acc_memcpy_device(device, device + 9, sizeof(int));
    acc_memcpy_from_device(&last, device, sizeof last);
    CHECK(sum == 10 && last == 90004 && b[4] == 90004 && b[N - 1] == 0);
    puts("all else works");

    int *rows[] = {a, b};
#pragma acc enter data copyin(rows[0:2][0:4])
    return 0;
}
