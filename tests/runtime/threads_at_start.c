/* Threads make the program's first calls at once. There is no profile, whose lock would hide a race from TSan. */
// targets: host cuda opencl
// options: -pthread
// env: ACC_NUM_CORES=3 ACCC_PROFILE=0
// no-launches
#include "check.h"

#include <openacc.h>
#include <pthread.h>

enum { THREADS = 4, ROUNDS = 10, N = 300 };

static pthread_barrier_t start;
static int offset = 7;
#pragma acc declare copyin(offset)

static void *work(void *argument) {
    int id = *(int *)argument, values[N];
    pthread_barrier_wait(&start);
    CHECK(acc_get_num_devices(acc_get_device_type()) > 0);
    acc_set_default_async(id);
    for (int round = 0; round < ROUNDS; round++) {
        int *device = acc_malloc(sizeof values);
#pragma acc parallel loop num_gangs(6) deviceptr(device) async
        for (int i = 0; i < N; i++)
            device[i] = id * i + round + offset;
        acc_memcpy_from_device_async(values, device, sizeof values, acc_async_noval);
        if (round % 2)
            acc_wait_all();
        else
            CHECK_EQUAL(0, acc_wait_any(1, &id));
        acc_free(device);
        CHECK_EQUAL(id * (N - 1) + round + 7, values[N - 1]);
    }
    return NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    int ids[THREADS];
    pthread_barrier_init(&start, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        ids[i] = i + 1;
        CHECK_EQUAL(0, pthread_create(&threads[i], NULL, work, &ids[i]));
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}
