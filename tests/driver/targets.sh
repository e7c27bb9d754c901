#!/usr/bin/env bash
# Where the targets come from, and objects with different ones.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

ACCC_TARGET=pezy accc sum.c -o by-variable
check_ran_on pezy 4950 ./by-variable
ACCC_TARGET=pezy accc -target=host sum.c -o by-option
check_sum ./by-option
env -u ACCC_TARGET accc sum.c -o automatic
check_sum env ACC_DEVICE_TYPE=host ./automatic

cat >other.c <<'END'
void set(int *value) {
#pragma acc serial copyout(value[0 : 1])
    *value = 1;
}
END
accc -target=host,pezy -c sum.c
accc -target=pezy -c other.c
accc sum.o other.o -o shared
check_ran_on pezy 4950 ./shared

accc -target=host -c sum.c
check_fails 'no common target' accc sum.o other.o -o disjoint
check_contains stderr.txt 'sum.c was compiled with -target=host'
check_contains stderr.txt 'other.c was compiled with -target=pezy'
check_absent disjoint

cat >calls_only.c <<'END'
#include <openacc.h>
#include <stdio.h>
int main(void) { return puts(acc_get_device_type() == acc_device_host ? "host" : "device") < 0; }
END
accc -target=pezy calls_only.c -o on-pezy
check_equal device "$(./on-pezy)"
accc -target=host calls_only.c -o on-host
check_equal host "$(./on-host)"
