#!/usr/bin/env bash
# Each mistake stops the program with status 1 and says where and why.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cp "$ACCC_SOURCE_DIR/tests/runtime/parts/mistakes.c" .
accc -target=pezy,opencl mistakes.c -o mistakes
export ACC_DEVICE_TYPE=pezy

# at MARK: the place of the directive with that comment.
at() {
    echo "mistakes.c:$(grep -nF "/* $1 */" mistakes.c | cut -d: -f1)"
}

./mistakes none
check_fails "'pair' has members that were mapped apart" ./mistakes apart
check_fails "$(at second): error: 'p[40" ./mistakes partly
check_contains stderr.txt "is only partly present"
check_contains stderr.txt "), 160 bytes"
check_contains stderr.txt "), 400 bytes"
check_contains stderr.txt "$(at first): note: that was mapped here, as 'p[0"
check_fails "$(at present): error: 'p[0" ./mistakes present
check_fails "$(at update): error: 'a' is not present on the device" ./mistakes update
check_fails "$(at region): error: 'unmapped' is used in this region" ./mistakes pointer
check_fails "$(at memory): error: out of memory on pezy device 0" ./mistakes memory
check_fails "$(at bounds): error: the bounds of 'p[0" ./mistakes bounds

check_fails "acc_wait: error: -7 is not a valid async argument" ./mistakes async
check_fails "acc_copyin: error: the address is null" ./mistakes null
check_fails "did not come from acc_malloc" ./mistakes free
check_fails "reach beyond the end of their allocation" ./mistakes overrun
check_fails "acc_create: note: that was mapped here" ./mistakes remap
check_fails "was not mapped with acc_map_data" ./mistakes unmap
check_fails "there is no pezy device 77" ./mistakes number
check_contains stderr.txt "available: pezy device 0"
check_fails "no device of type 'radeon'" ./mistakes type
check_contains stderr.txt "available: host device 0"

export ACC_DEVICE_TYPE=opencl
check_fails "$(at memory): error: out of memory on opencl device 0" ./mistakes memory
check_fails "cannot be used in a child process" ./mistakes fork
