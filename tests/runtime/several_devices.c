/* Each device has its own data, each thread its own device, and a device starts afresh after a shutdown. */
// targets: pezy mncore
// env: ACCC_SIM_DEVICES=2
// options: -pthread
#include "check.h"

#include <openacc.h>
#include <pthread.h>

static int a[8], b[8];
static int declared = 3;
#pragma acc declare copyin(declared)

static void fill(int *p, int value) {
#pragma acc parallel loop present(p[0:8], declared)
    for (int i = 0; i < 8; i++)
        p[i] = value * declared;
}

static void *use_second_device(void *unused) {
    acc_set_device_num(1, acc_get_device_type());
    CHECK(!acc_is_present(a, sizeof a));
    acc_create(b, sizeof b);
    return unused;
}

int main(void) {
    acc_device_t type = acc_get_device_type();
    CHECK_EQUAL(2, acc_get_num_devices(type));
    acc_create(a, sizeof a);
    fill(a, 5);
    pthread_t thread;
    pthread_create(&thread, NULL, use_second_device, NULL);
    pthread_join(thread, NULL);
    CHECK_EQUAL(0, acc_get_device_num(type));
    CHECK(!acc_is_present(b, sizeof b));

    acc_memcpy_d2d(b, a, sizeof a, 1, 0);
#pragma acc set device_num(1)
    acc_copyout(b, sizeof b);
    CHECK(b[7] == 15 && a[7] == 0);

    /* A region ends on the device where it began. */
#pragma acc data copyout(b)
    {
        fill(b, 2);
        acc_set_device_num(-1, type);
    }
    CHECK(b[0] == 6 && acc_get_device_num(type) == 0);

#pragma acc data copy(b)
    {
#pragma acc shutdown
    }
    CHECK(!acc_is_present(a, sizeof a));
    acc_init(type);
#pragma acc data copyout(a)
    fill(a, 4);
    CHECK_EQUAL(12, a[7]);
    return 0;
}
