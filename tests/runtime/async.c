/* Queued copies see each other's results in order, and the wait routines complete what they imply. */
#include "check.h"

#include <openacc.h>

enum { N = 1 << 20 };

static void add(int *a, int n, int amount, int queue) {
#pragma acc parallel loop copy(a[0:n]) async(queue)
    for (int i = 0; i < n; i++)
        a[i] += amount;
}

static void a_copy_in_follows_the_copy_out_before_it(void) {
    int value = 0;
    for (int i = 1; i <= 10; i++)
        add(&value, 1, i, 1);
    acc_wait(1);
    CHECK_EQUAL(55, value);
}

static void waiting_for_one_queue_completes_those_it_waited_for(int *a, int *b) {
    add(a, N, 1, 1);
    acc_wait_async(1, 2);
    add(b, 10, 1, 2);
    acc_wait(2);
    CHECK(a[N - 1] == 1 && b[9] == 1);
    CHECK(acc_async_test(1) && acc_async_test_all());
}

static void a_test_that_succeeds_has_delivered_the_data(int *a) {
    add(a, N, 1, 1000);
    while (!acc_async_test(1000)) {
    }
    CHECK_EQUAL(2, a[N - 1]);
}

static void wait_any_returns_each_queue(int *a, int *b) {
    int queues[] = {3, acc_async_sync, 4};
    add(a, N, 1, 3);
    add(b, 10, 1, 4);
    for (int i = 0; i < 2; i++) {
        int index = acc_wait_any(3, queues);
        CHECK(index == 0 ? a[N - 1] == 3 : index == 2 && b[9] == 2);
        queues[index] = acc_async_sync;
    }
    CHECK_EQUAL(-1, acc_wait_any(3, queues));
}

static void the_default_queue_can_be_changed(int *b) {
    int initial = acc_get_default_async();
    acc_set_default_async(9);
    CHECK_EQUAL(9, acc_get_default_async());
    add(b, 10, 1, acc_async_noval);
    acc_wait(9);
    CHECK_EQUAL(3, b[9]);
    acc_set_default_async(acc_async_default);
    CHECK_EQUAL(initial, acc_get_default_async());
}

static void a_synchronous_copy_follows_queued_work(int *a) {
#pragma acc data copy(a[0:N])
    add(a, N, 1, 5);
    CHECK_EQUAL(4, a[N - 1]);
}

static void host_bytes_are_read_when_the_copy_is_queued(int *a) {
    int *device = acc_malloc(sizeof(int)), value = 1;
    add(a, N, 1, 6);
    acc_memcpy_to_device_async(device, &value, sizeof value, 6);
    value = 2;
    acc_memcpy_from_device_async(&value, device, sizeof value, 6);
    acc_wait_all();
    CHECK_EQUAL(1, value);
    acc_free(device);
}

int main(void) {
    int *a = calloc(N, sizeof *a), b[10] = {0};
    a_copy_in_follows_the_copy_out_before_it();
    waiting_for_one_queue_completes_those_it_waited_for(a, b);
    a_test_that_succeeds_has_delivered_the_data(a);
    wait_any_returns_each_queue(a, b);
    the_default_queue_can_be_changed(b);
    a_synchronous_copy_follows_queued_work(a);
    host_bytes_are_read_when_the_copy_is_queued(a);
    free(a);
    return 0;
}
