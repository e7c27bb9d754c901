/* Threads share a device: its present table, its queues, and on the host its pool. */
// options: -pthread
// env: ACC_NUM_CORES=3
#include "check.h"

#include <openacc.h>
#include <pthread.h>

enum { THREADS = 4, ROUNDS = 40, N = 500 };
static int weights[N];

static void *work(void *argument) {
    int id = *(int *)argument, own[N];
    for (int round = 0; round < ROUNDS; round++) {
        long sum = 0;
#pragma acc enter data copyin(weights) create(own)
#pragma acc parallel loop present(weights, own) reduction(+:sum) async(round % 2 ? id : acc_async_sync)
        for (int i = 0; i < N; i++) {
            own[i] = weights[i] * id;
            sum += weights[i] + round;
        }
#pragma acc wait(id)
#pragma acc exit data delete(weights) copyout(own)
        CHECK_EQUAL(N * (N - 1) / 2 + N * round, sum);
        CHECK_EQUAL((N - 1) * id, own[N - 1]);
    }
    return NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    int ids[THREADS];
    for (int i = 0; i < N; i++)
        weights[i] = i;
    for (int i = 0; i < THREADS; i++) {
        ids[i] = i + 1;
        CHECK_EQUAL(0, pthread_create(&threads[i], NULL, work, &ids[i]));
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    CHECK(acc_get_device_type() == acc_device_host || !acc_is_present(weights, 1));
    return 0;
}
