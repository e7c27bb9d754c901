/* Scalars that come back to the host in a loop, whether or not they change and however often they are stored. */
#include "check.h"

#ifndef STEPS
#define STEPS 4
#endif
enum { N = 1500 };

int main(void) {
    static int a[N];
#pragma acc data copy(a)
    for (int step = 1; step <= STEPS; step++) {
        long sum = step;
        int largest = step % 2 ? 0 : STEPS + 1;
        char any = 0;
#pragma acc parallel loop reduction(+ : sum) reduction(max : largest) reduction(|| : any)
        for (int i = 0; i < N; i++) {
            sum += ++a[i];
            largest = a[i] > largest ? a[i] : largest;
            any = any || a[i] % 4 == 1;
        }
        CHECK_EQUAL((N + 1L) * step, sum);
        CHECK_EQUAL(step % 2 ? step : STEPS + 1, largest);
        CHECK_EQUAL(step % 4 == 1, any);

        double twice = -1;
#pragma acc kernels
        {
            twice = 1;
#pragma acc loop independent reduction(+ : twice)
            for (int i = 0; i < N; i++)
                twice += a[i];
#pragma acc loop independent reduction(+ : twice)
            for (int i = 0; i < N; i++)
                twice += a[i];
        }
        CHECK_EQUAL(1 + 2.0 * N * step, twice);

        int left = 0;
#pragma acc kernels
        do {
#pragma acc loop independent gang reduction(+ : left)
            for (int i = 0; i < N; i++)
                left += i < 2;
        } while (left < 5);
        CHECK_EQUAL(6, left);

        int named = 0, *alias = &named;
#pragma acc serial copy(named)
        {
            named = 1;
            for (int i = 0; i < N; i++)
                *alias += a[i];
        }
        CHECK_EQUAL(1 + N * step, named);
    }
    return 0;
}
