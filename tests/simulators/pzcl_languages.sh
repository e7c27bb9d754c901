#!/bin/bash
# Kernels in C and in C++ both reach local memory, and their mistakes are reported with the user's lines.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
run_kernel=$ACCC_BUILD_DIR/tests/simulators/run-kernel
cp "$ACCC_SOURCE_DIR/tests/simulators/parts/both_languages.pzc" both.pzc

line_of() {
    echo "both.pzc:$(grep -n "$1" both.pzc | cut -d: -f1)"
}

check_kernels() {
    check_equal "" "$(accc-pzcl -x "$1" both.pzc 2>&1)"
    for mode in timed fast; do
        check_equal $((128 * 128)) "$(ACCC_SIM=$mode "$run_kernel" both.pz share_locally 1024)"
        check_fails "local memory that the stacks take" env ACCC_SIM=$mode "$run_kernel" both.pz share_locally
        check_fails "$(line_of 'the wild store')" env ACCC_SIM=$mode "$run_kernel" both.pz follow_number
    done
    check_fails "missing flush" "$run_kernel" both.pz forget_flush
    check_contains stderr.txt "$(line_of 'the write')"
    check_contains stderr.txt "$(line_of 'the read')"
}

check_kernels c
require c++
check_kernels c++
if command -v clang >/dev/null; then
    ACCC_CC=clang check_kernels c++
fi
