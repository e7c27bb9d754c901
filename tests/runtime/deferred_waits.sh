#!/usr/bin/env bash
# Where a program waits, and which launches it replays, as a stand-in for the CUDA driver sees it.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
parts=$ACCC_SOURCE_DIR/tests/runtime/parts

cc -shared -fPIC "$parts/fake_cuda.c" -o libcuda.so.1
export LD_LIBRARY_PATH=$PWD${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

check_calls() {
    sed -n 's/^[/!]* calls:/calls:/p' "$1" >expected.txt
    "$2" | sed -n '/^calls:/,/^end/p' | grep -v -e allocate -e '^end' | tr '\n' ' ' | sed 's/ calls:/\ncalls:/g; s/ $/\n/' >calls.txt
    diff expected.txt calls.txt || fail "$1 made other calls"
}

accc -target=cuda -O2 -Wall -Wextra -Werror "$parts/waits.c" -o waits -lm
if ! ./waits >calls.txt 2>stderr.txt; then
    check_contains stderr.txt NVRTC
    skip "NVRTC is not installed"
fi
check_calls "$parts/waits.c" ./waits

accc --emit=xcodeml "$parts/waits.c" -o waits.xml
check_equal "$(accc --emit=host "$parts/waits.c" | grep -c accc_defer)" "$(accc --emit=host waits.xml | grep -c accc_defer)"

accc -target=cuda "$parts/replays.c" -o replays
accc -target=cuda -fno-acc-graph "$parts/replays.c" -o without_graphs
accc -target=cuda -fno-acc-defer "$parts/replays.c" -o without_deferral
for program in replays without_graphs without_deferral; do
    FAKE_DETAILS=1 ./$program >$program.txt
done
check_equal "$(grep -v -e graph -e build replays.txt)" "$(cat without_graphs.txt)"
check_equal "$(grep launch without_deferral.txt)" "$(grep launch replays.txt)"
check_equal 1 "$(grep -c wait replays.txt)"
check_equal 1200 "$(grep -c wait without_deferral.txt)"
(($(grep -c graph replays.txt) > 2 * $(grep -c build replays.txt))) || fail "graphs were not used again"
check_equal 10 "$(ulimit -c 0 && { ./replays abort || true; } 2>/dev/null | grep -c launch)"

check_fails "replays.c:9: error: cannot finish the work on the GPU: illegal address" env FAKE_FAULT=1 ./replays >/dev/null
check_contains stderr.txt "replays.c:14: note: this region had not been waited for"

if command -v gfortran >/dev/null; then
    accfc -target=cuda -Wall -Werror "$parts/waits.f90" -o fortran_waits
    check_calls "$parts/waits.f90" ./fortran_waits
fi
