#!/usr/bin/env bash
# ACCC_COMPARE compares every run of a right program, reports none, and leaves its output as it is.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
parts=$ACCC_SOURCE_DIR/tests/compare/parts

# matches PROGRAM RUNS
matches() {
    check_equal "$("$1" 2>/dev/null)" "$(ACCC_COMPARE=1 "$1" 2>stderr.txt)"
    check_contains stderr.txt "$2 matched the host, 0 differed and 0 were not wholly compared"
    check_lacks stderr.txt warning
}

accc -target=host,cuda,opencl,pezy "$parts/same.c" -o same
for ACC_DEVICE_TYPE in host cuda opencl pezy; do
    export ACC_DEVICE_TYPE
    matches ./same 6
done

accc -target=mncore,pezy "$ACCC_SOURCE_DIR/tests/profile/parts/queues.c" -o queues
for ACC_DEVICE_TYPE in mncore pezy; do
    matches ./queues 3
done
unset ACC_DEVICE_TYPE

accc -target=host "$parts/isolated.c" -o isolated
check_equal $'once\n1 2\ngoodbye' "$(ACCC_COMPARE=1 ./isolated 2>stderr.txt)"
check_contains stderr.txt "isolated.c:22: warning: this region is not compared: the host's run reached memory"
check_contains stderr.txt "isolated.c:9: warning: this region is only partly compared: no clause gives the size of 'values'"
check_contains stderr.txt "1 matched the host, 0 differed and 2 were not"
