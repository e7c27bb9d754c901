#!/usr/bin/env bash
# The option in lists, in separate steps, with other link drivers, and beside files that were built without it.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
cp "$ACCC_SOURCE_DIR"/tests/sanitize/parts/{main,kernels,plain}.c .

stale="plain.c:2: error: stale data: the host reads 'values[0]'"
overrun="kernels.c:3: error: out of bounds: the device reads 'values[50]'"

# check_program PROGRAM: it is silent when it is right, and finds both mistakes.
check_program() {
    check_equal "100 2" "$("$1" 2>stderr.txt)"
    [[ ! -s stderr.txt ]] || fail "$(<stderr.txt)"
    check_fails "$stale" "$1" stale >/dev/null
    check_fails "$overrun" "$1" overrun >/dev/null
}

accc -target=cuda -O1 -Wall -Werror -fsanitize=undefined,acc main.c kernels.c plain.c -o whole
check_program ./whole
ACC_DEVICE_TYPE=host check_fails "$stale" ./whole stale >/dev/null
ACCC_PROFILE=profile.json ./whole >/dev/null
check_contains profile.json '"target": "checked"'
status=0
./whole status >/dev/null || status=$?
check_equal 7 "$status"

accc -target=host -fsanitize=acc -c main.c kernels.c plain.c
accc main.o kernels.o plain.o -o linked_without_the_option
check_program ./linked_without_the_option

echo 'int main(int argc, char **argv) { return argc > 1 && !argv[1]; }' >threads.c
accc -fsanitize=thread -c threads.c
check_fails __tsan_ accc threads.o -o threads
check_absent threads

accc -fsanitize=acc --device-link main.o kernels.o -o finished.o
# shellcheck disable=SC2046
cc main.o finished.o kernels.o plain.o $(accc -fsanitize=acc --print-libs) -o linked_by_cc
check_program ./linked_by_cc

# The regions of such a file still work on the device's memory.
accc -target=host -fsanitize=acc -fno-sanitize=all -c kernels.c -o unchecked.o
accc -fsanitize=acc main.o unchecked.o plain.o -o mixed
check_equal "100 2" "$(./mixed 2>stderr.txt)"
check_equal "kernels.c:7: note: this region is not checked, since its file was built without -fsanitize=acc" "$(<stderr.txt)"
check_fails "$stale" ./mixed stale >/dev/null

accc -target=host -fsanitize=acc,address main.c kernels.c plain.c -o with_address 2>warnings.txt
check_contains warnings.txt "beside -fsanitize=address, -fsanitize=acc does not see the loads and stores of host code"
ASAN_OPTIONS=detect_leaks=0 check_fails "$overrun" ./with_address overrun >/dev/null

if command -v clang >/dev/null; then
    ACCC_CC=clang accc -target=host -O1 -Wall -Werror -fsanitize=acc main.c kernels.c plain.c -o by_clang
    check_program ./by_clang
fi
