#!/usr/bin/env bash
# The advice under the profile's table. Simulators decide by counts and modelled time, so none of this depends on speed.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cp "$ACCC_SOURCE_DIR/tests/profile/parts/slow.c" .
accc -target=cuda,pezy slow.c -o slow

# advises CASE TEXT...: there is one piece of advice for each text, and no other.
advises() {
    local text
    ACCC_PROFILE=1 ./slow "$1" 2>table.txt
    shift
    for text; do
        check_contains table.txt "$text"
    done
    check_equal $# "$(grep -c ': advice: ' table.txt || true)"
}

for ACC_DEVICE_TYPE in cuda pezy; do
    export ACC_DEVICE_TYPE
    advises 0 "slow.c:9: advice: 'a' is copied to the device on every pass of a loop: 8 copies, 262144 bytes" \
        "slow.c:9: advice: 'b' is copied to the device and back on every pass of a loop: 16 copies"
    check_contains table.txt "    keep it on the device with a data construct around the loop"
    check_contains table.txt "    it has no clause; name it in a data construct"
    check_contains table.txt "524288  slow.c:9 b"
    advises 1 "slow.c:18: advice: 'grid [0:ROWS] [1:1]' moves in 128 pieces of about 8 bytes"
    advises 2 "slow.c:23: advice: this kernel is sequential: one thread runs the loop at line 24"
    advises 3 "slow.c:29: advice: this kernel fills little of the device: 1 gang of 8 threads"
    advises 4 "slow.c:37: advice: this kernel is launched 100 times" "slow.c:40: advice: the host waits here 100 times"
    advises 5
done
