/* bind names the function that a device other than the host calls instead. */
#include "../parts/compare.h"

#include <openacc.h>

#pragma acc routine seq nohost
int device_version(int x) {
    return x + 1000;
}

#pragma acc routine seq bind(device_version)
static int by_name(int x) {
    return x + 1;
}

static int by_string(int x);
#pragma acc routine(by_string) seq bind("device_version")
static int by_string(int x) {
    return x + 2;
}

#pragma acc routine seq device_type(nvidia) bind(device_version)
static int for_one_type(int x) {
    return x + 3;
}

static int through_another_routine(int x) {
    return by_name(x);
}

int main(void) {
    int results[4], on_host;
#pragma acc serial copyout(results, on_host)
    {
        on_host = acc_on_device(acc_device_host);
        results[0] = by_name(10);
        results[1] = by_string(10);
        results[2] = for_one_type(10);
        results[3] = through_another_routine(10);
    }
    CHECK_EQUAL(acc_get_device_type() == acc_device_host, on_host != 0);
    CHECK_EQUAL(on_host ? 11 : 1010, results[0]);
    CHECK_EQUAL(on_host ? 12 : 1010, results[1]);
    CHECK_EQUAL(acc_get_device_type() == acc_device_nvidia ? 1010 : 13, results[2]);
    CHECK_EQUAL(results[0], results[3]);
    CHECK_EQUAL(11, by_name(10));
    CHECK_EQUAL(12, by_string(10));
}
