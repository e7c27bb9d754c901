/* A false if, or a true self, runs the region on the host and skips its data clauses. */
// targets: cuda opencl pezy mncore
#include "../parts/compare.h"

#include <openacc.h>

enum { N = 20 };

#define CHECK_PLACE(offloaded, ...)                         \
    do {                                                    \
        int on_device[N] = {0};                             \
        ACC(__VA_ARGS__ copy(on_device))                    \
        for (int i = 0; i < N; i++)                         \
            on_device[i] = !acc_on_device(acc_device_host); \
        EACH(i, N)                                          \
            CHECK_EQUAL(offloaded, on_device[i]);           \
    } while (0)

static void places(int first, int second) {
    int evaluations = 0;
    CHECK_PLACE(first, parallel loop if (evaluations++ + ((long)first << 32)));
    CHECK_EQUAL(1, evaluations);
    CHECK_PLACE(!second, kernels loop self(second));
    CHECK_PLACE(first && !second, serial loop if (first) self(second));
    CHECK_PLACE(0, parallel loop self);
}

static void clauses_are_skipped(int never) {
    int absent[N] = {0}, out[N] = {0}, sum = 1;
#pragma acc parallel loop if (never) present(absent) copyout(out) reduction(+ : sum)
    for (int i = 0; i < N; i++)
        sum += out[i] = absent[i] + 2;
    CHECK_EQUAL(1 + 2 * N, sum);
    CHECK_EQUAL(2, out[N - 1]);
}

static void privates_stay_private(int never) {
    int named = 1, implied = 2, scratch[2] = {3, 3}, seen = 0;
#pragma acc serial if (never) firstprivate(named) private(scratch) copy(seen)
    {
        scratch[0] = ++named + ++implied;
        seen = scratch[0];
    }
    CHECK(seen == 5 && named == 1 && implied == 2 && scratch[0] == 3);
}

static void data_directives(int wanted) {
    int values[N] = {0}, condition = wanted;
#pragma acc data copyin(values) if (condition)
    {
        CHECK_EQUAL(wanted, acc_is_present(values, sizeof values) != 0);
        condition = !condition;
    }
    CHECK(!acc_is_present(values, sizeof values));
#pragma acc enter data copyin(values) if (wanted)
#pragma acc exit data delete (values) if (condition)
    CHECK_EQUAL(wanted, acc_is_present(values, sizeof values) != 0);
#pragma acc exit data delete (values) if (wanted)
}

int main(void) {
    EACH(bits, 4)
        places(bits & 1, bits >> 1);
    clauses_are_skipped(0);
    privates_stay_private(0);
    data_directives(0);
    data_directives(1);
}
