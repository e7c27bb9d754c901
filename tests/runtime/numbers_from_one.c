/* A program that counts devices from 1 gets each of them once, and is told so. A higher number is an error. */
// targets: pezy
// env: ACCC_SIM_DEVICES=2
// expect-stderr: warning: there is no pezy device 2, since numbers start at 0; device 0 takes its place
// expect-failure: error: there is no pezy device 3
// no-launches
#include "check.h"

#include <openacc.h>

int main(void) {
    acc_device_t type = acc_get_device_type();
    for (int number = 1; number <= 2; number++) {
        acc_set_device_num(number, type);
        CHECK_EQUAL(number % 2, acc_get_device_num(type));
    }
    acc_set_device_num(3, type);
    return 0;
}
