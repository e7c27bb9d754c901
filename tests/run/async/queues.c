/* Work on one queue keeps its order, waits join queues, and a launch takes its scalars as they are at that moment. */
#include "../parts/compare.h"

#include <openacc.h>

enum { N = 120, CHUNKS = 4, CHUNK = N / CHUNKS };

static void pipeline(void) {
    int values[N];
    EACH(i, N)
        values[i] = i;
#pragma acc data create(values)
    {
        for (int chunk = 0; chunk < CHUNKS; chunk++) {
            int first = chunk * CHUNK;
#pragma acc update device(values[first:CHUNK]) async(chunk % 2)
            for (int digit = 1; digit <= 3; digit++) {
#pragma acc parallel loop async(chunk % 2)
                for (int i = first; i < first + CHUNK; i++)
                    values[i] = values[i] * 10 + digit;
            }
#pragma acc update self(values[first:CHUNK]) async(chunk % 2)
        }
#pragma acc wait(0, 1)
    }
    EACH(i, N)
        CHECK_EQUAL(1000 * i + 123, values[i]);
}

static void fork_and_join(void) {
    int left[N], right[N], out[N];
#pragma acc enter data create(left, right, out) async(1)
#pragma acc wait(1) async(2)
#pragma acc parallel loop async(1)
    for (int i = 0; i < N; i++)
        left[i] = i;
#pragma acc kernels loop independent async(2)
    for (int i = 0; i < N; i++)
        right[i] = 1000 * i;
#pragma acc parallel loop wait(queues : 1, 2) async(70000)
    for (int i = 0; i < N; i++)
        out[i] = left[N - 1 - i] + right[i];
#pragma acc exit data copyout(out) delete (left, right) wait async
#pragma acc wait(acc_async_noval)
    EACH(i, N)
        CHECK_EQUAL(N - 1 + 999 * i, out[i]);
}

static void reductions_on_two_queues(void) {
    long first = 1, second = 2;
#pragma acc parallel loop reduction(+ : first) async(1)
    for (int i = 0; i < N; i++)
        first += i;
#pragma acc parallel loop reduction(+ : second) async(2)
    for (int i = 0; i < N; i++)
        second -= i;
#pragma acc wait
    CHECK_EQUAL(1 + N * (N - 1) / 2, first);
    CHECK_EQUAL(2 - N * (N - 1) / 2, second);
}

static void data_of_the_construct(int queue) {
    int table[2] = {3, 4}, out[N];
#pragma acc parallel loop copyout(out) async(queue)
    for (int i = 0; i < N; i++)
        out[i] = table[i % 2];
#pragma acc wait(queue) if (queue != acc_async_sync)
    EACH(i, N)
        CHECK_EQUAL(3 + i % 2, out[i]);
}

static void firstprivate_array_changed_after_the_launch(void) {
    int table[N] = {7}, out[1];
#pragma acc data copyout(out) async(3)
    {
#pragma acc serial firstprivate(table) async(3)
        out[0] = table[0];
        table[0] = 8;
    }
#pragma acc wait(3)
    CHECK_EQUAL(7, out[0]);
}

int main(void) {
    pipeline();
    fork_and_join();
    reductions_on_two_queues();
    data_of_the_construct(5);
    data_of_the_construct(acc_async_sync);
    firstprivate_array_changed_after_the_launch();
}
