#!/usr/bin/env bash
# PoCL's cache, when two programs fill it at once and when it is damaged or cannot be written.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cat >program.c <<'END'
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    if (argc == 2)
        return puts(acc_get_property_string(0, acc_device_opencl, acc_property_name)) < 0;
    int squares[4];
#pragma acc parallel loop
    for (int i = 0; i < 4; i++)
        squares[i] = i * i;
    if (argc == 3)
        abort();
    printf("%d\n", squares[3]);
}
END
accc -target=opencl program.c -o program
export POCL_CACHE_DIR=$PWD/cache
ulimit -c 0
[[ $(./program name) == @(pthread|cpu)-* ]] || skip "the OpenCL device is not PoCL's"

./program >first.txt &
./program >second.txt
wait $!
check_equal "9 9" "$(cat first.txt) $(cat second.txt)"
check_equal 700 "$(stat -c %a cache)"

# check_crashes ARGUMENT...
check_crashes() {
    local status=0
    ./program "$@" 2>stderr.txt || status=$?
    ((status > 128)) || fail "exit status $status"
}

check_crashes own abort
check_lacks stderr.txt PoCL

# With a limit on the size of files, PoCL's compiler calls exit, as it does on a disk that fills up.
(
    trap '' XFSZ
    ulimit -f 4
    POCL_CACHE_DIR=$PWD/small check_fails "PoCL" timeout 60 ./program
)

for damage in '*.so 5000' '*.so 300' 'program.bc 300'; do
    find cache -name "${damage% *}" -exec truncate --size="${damage#* }" {} +
    check_crashes
    check_contains stderr.txt "empty $PWD/cache"
done

POCL_CACHE_DIR=$PWD/program.c/cache check_fails "PoCL cannot write to its cache, $PWD/program.c/cache" ./program
