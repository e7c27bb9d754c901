#!/usr/bin/env bash
# Wherever space runs out, the result is right, or there is a message and no output.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

for arguments in '--emit=host sum.c' --print-libs --list-devices '-c sum.c -o /dev/full' '-S sum.c -o -'; do
    # shellcheck disable=SC2086
    check_fails 'No space left' accc $arguments >/dev/full
done

mkdir temporary work
export TMPDIR=$PWD/temporary

# check_limits JUDGE COMMAND...: under each limit on the size of a file, the command fails cleanly or JUDGE accepts its
# output. It must fail under the lowest, and succeed under the highest.
check_limits() {
    local judge=$1 limit messages outcomes=''
    shift
    "$@" -o wanted
    for limit in 0 4 16 48 4096; do
        echo stale >work/output
        if messages=$( (ulimit -c 0 -f $limit && exec "$@" -o work/output) 2>&1); then
            $judge work/output
            rm work/output
            outcomes+=s
        else
            check_equal 1 $?
            [[ $messages == *@(File size limit|File too large)* ]] || fail "at $limit KiB: $messages"
            outcomes+=f
        fi
        check_equal "" "$(find work temporary -mindepth 1)"
    done
    [[ $outcomes == f*s ]] || fail "failures and successes: $outcomes"
}

is_as_wanted() {
    cmp wanted "$1"
}

links_and_runs() {
    accc "$1" -o program
    check_sum ./program
}

echo 'void pzc_clear(int *a) { a[0] = 0; }' >kernel.pzc
check_limits links_and_runs accc -c sum.c
check_limits is_as_wanted accc --emit=device sum.c
check_limits is_as_wanted accc-pzcl kernel.pzc
accc -c sum.c
check_limits check_sum accc sum.o

printf '#!/bin/sh\nexit 3\n' >mute-cc
chmod +x mute-cc
check_fails 'failed with status 3 and no message' env ACCC_CC=./mute-cc accc -c sum.c
