/* On the host everything is present, at its own address. */
// targets: host
// env: ACC_NUM_CORES=5
#include "check.h"

#include <openacc.h>
#include <string.h>

int main(void) {
    int a[10] = {1};
    CHECK_EQUAL(acc_device_host, acc_get_device_type());
    CHECK(acc_on_device(acc_device_host) && !acc_on_device(acc_device_not_host));
    CHECK_EQUAL(0, acc_get_num_devices(acc_device_not_host));
    CHECK_EQUAL(-1, acc_get_device_num(acc_device_nvidia));
    CHECK(acc_get_property(0, acc_device_host, acc_property_shared_memory_support));
    CHECK(strstr(acc_get_property_string(0, acc_device_host, acc_property_name), "5 threads"));
    CHECK(!acc_get_property_string(1, acc_device_host, acc_property_name));
    CHECK(!acc_get_cuda_stream(1) && !acc_get_current_cuda_context());
    CHECK(acc_is_present(a, sizeof a));
    CHECK(acc_copyin(a, sizeof a) == a && acc_deviceptr(a) == a && acc_hostptr(a) == a);

    int *memory = acc_malloc(sizeof a);
    acc_memcpy_to_device(memory, a, sizeof a);
    CHECK_EQUAL(1, memory[0]);
    acc_free(memory);

    /* Any number of gangs is covered exactly once. */
    static int visits[200];
    for (int gangs = 1; gangs <= 200; gangs++) {
#pragma acc parallel loop gang num_gangs(gangs)
        for (int i = 0; i < gangs; i++)
            visits[i]++;
    }
    for (int i = 0; i < 200; i++)
        CHECK_EQUAL(200 - i, visits[i]);
    return 0;
}
