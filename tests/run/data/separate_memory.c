/* On a device with its own memory, each clause moves what it says and nothing more. */
// probes: each side reads its own stale copy
// targets: cuda opencl pezy mncore
#include "../parts/compare.h"

#include <openacc.h>

enum { N = 20 };

static void add(int *values, int amount) {
#pragma acc parallel loop present(values[0:N])
    for (int i = 0; i < N; i++)
        values[i] += amount;
}

static void structured(void) {
    int in[N] = {1}, both[N] = {2}, zeroed[N] = {3}, scratch[N] = {4};
#pragma acc data copyin(in) copy(both) copyout(zero : zeroed) create(zero : scratch)
    {
        both[0] = 50;
#pragma acc data copy(in, both)
        {
            add(in, 10);
            add(both, 10);
        }
        CHECK_EQUAL(50, both[0]);
#pragma acc serial
        zeroed[0] += in[0] + scratch[0]++;
    }
    CHECK(in[0] == 1 && both[0] == 12 && zeroed[0] == 11 && zeroed[1] == 0 && scratch[0] == 4);
}

static void counted_entries(void) {
    int values[N] = {0};
    EACH(entry, 3) {
#pragma acc enter data copyin(values)
        values[0] = 77;
    }
    add(values, 1);
#pragma acc exit data copyout(values)
    CHECK_EQUAL(77, values[0]);
#pragma acc data present(values)
    {
#pragma acc exit data delete (values) finalize
        add(values, 1);
#pragma acc enter data create(values)
    }
#pragma acc exit data copyout(values)
    CHECK_EQUAL(2, values[0]);
    CHECK(!acc_is_present(values, sizeof values));
}

static void partial_updates(void) {
    int values[N] = {0}, absent[N] = {0};
#pragma acc data copyin(values)
    {
        values[3] = values[4] = 100;
#pragma acc update device(values[4:1], absent) if_present
        add(values, 1);
#pragma acc update host(values[3:3]) self(values[N - 1])
#pragma acc update self(values) if (values[0])
    }
    CHECK(!acc_is_present(absent, sizeof absent));
    EACH(i, N)
        CHECK_EQUAL(i == 4 ? 101 : i == 3 || i == 5 || i == N - 1, values[i]);
}

static void only_if_present(int *maybe, int is_present) {
    int ran = 0;
#pragma acc serial no_create(maybe[0:N]) copy(ran)
    ran = is_present ? ++maybe[0] : -1;
    CHECK_EQUAL(is_present ? 6 : -1, ran);
    CHECK_EQUAL(5, maybe[0]);
    CHECK_EQUAL(is_present, acc_is_present(maybe, sizeof *maybe) != 0);
}

int main(void) {
    structured();
    counted_entries();
    partial_updates();
    int values[N] = {5};
    only_if_present(values, 0);
#pragma acc data copyin(values)
    only_if_present(values, 1);
}
