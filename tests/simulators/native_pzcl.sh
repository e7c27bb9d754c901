#!/bin/bash
# A PZCL program with no directives builds with accc, and runs kernels in C and in C++.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
parts=$ACCC_SOURCE_DIR/tests/simulators/parts

accc -target=pezy -Wall -Wextra -Wpedantic -Werror "$parts/scale_host.c" -lpzcl -o host
accc-pzcl -DFACTOR=1 "$parts/scale_c.pzc"
check_equal 399990000.0 "$(./host scale_c.pz)"
check_fails "build the kernel with accc-pzcl" ./host "$parts/scale_c.pzc"
check_fails "ACCC_SIM_DEVICES is 'many'" env ACCC_SIM_DEVICES=many ./host scale_c.pz

require c++
for kernel in scale_cplusplus scale_auto; do
    accc-pzcl -D FACTOR=2 "$parts/$kernel.pzc" -o kernel.pz
    check_equal 799980000.0 "$(./host kernel.pz)"
done
