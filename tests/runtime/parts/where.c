/* Prints the type of the device, after using it. With -DNO_KERNELS it has no compute construct. */
#include <openacc.h>
#include <stdio.h>

int main(void) {
    int value = 1;
#ifdef INIT_GPU
#pragma acc init device_type(nvidia)
#endif
#pragma acc data copy(value)
    {
#ifndef NO_KERNELS
#pragma acc serial present(value)
        value = 2;
#endif
    }
    printf("%d %d\n", (int)acc_get_device_type(), acc_get_num_devices(acc_device_nvidia));
    return 0;
}
