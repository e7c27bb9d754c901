#!/usr/bin/env bash
# ACCC_TRACE on each target, under MPI's variables, and where the file cannot be written.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
parts=$ACCC_SOURCE_DIR/tests/profile/parts

accc -fno-acc-join -target=host,cuda,opencl,pezy,mncore "$parts/queues.c" -o program
export ACCC_TRACE=t.json ACCC_PROFILE=p.json
for ACC_DEVICE_TYPE in host cuda opencl mncore pezy; do
    export ACC_DEVICE_TYPE
    ./program
    python3 "$parts/check_timeline.py" t.json queues.c p.json
done

# Modelled time needs no profile, and is the same on every run.
ACCC_PROFILE='' ACCC_TRACE=again.json ./program
check_equal "$(tail -n +2 t.json)" "$(tail -n +2 again.json)"

# as_rank RANK COUNT
as_rank() {
    PMI_RANK=$1 PMI_SIZE=$2 ./program
}

export ACC_DEVICE_TYPE=host
for _ in "the first run" "one that replaces it"; do
    as_rank 2 3 &
    as_rank 0 3 &
    as_rank 1 3
    wait
    python3 "$parts/check_timeline.py" t.json queues.c p.json p.1.json p.2.json
done
as_rank 1 2
as_rank 0 2
python3 "$parts/check_timeline.py" t.json queues.c p.json p.1.json
ACCC_PROFILE=1 as_rank 1 2 2>table.txt
check_contains table.txt ", rank 1"

# A rank that runs out of space leaves the others' events whole.
as_rank 1 2
cp t.json before.json
(
    trap '' XFSZ
    ulimit -f 2
    as_rank 0 2 2>stderr.txt
)
check_contains stderr.txt "cannot write the trace"
cmp before.json t.json

ACCC_TRACE=missing/t.json ./program 2>stderr.txt
check_contains stderr.txt "cannot write the trace"
echo "not a trace" >t.json
as_rank 0 2
python3 "$parts/check_timeline.py" t.json queues.c p.json

cat >library.c <<'END'
#include "accc_trace_abi.h"
#include <sys/wait.h>
#include <unistd.h>
int main(void) {
    accc_trace_communication(accc_trace_begin(), "reflect", "halo.c", 12, 640);
    if (fork() != 0)
        return wait(0) < 0;
    static int a[4];
#pragma acc parallel loop
    for (int i = 0; i < 4; i++)
        a[i] = i;
    return a[0];
}
END
accc -target=host -I"$ACCC_SOURCE_DIR/runtime/include" library.c -o library
ACCC_PROFILE=1 ./library 2>table.txt
check_contains t.json '"name": "reflect", "cat": "communication"'
check_contains t.json '{"file": "halo.c", "line": 12, "bytes": 640}'
check_contains table.txt "640  halo.c:12 reflect"
check_lacks t.json library.c
check_contains t.pid*.json '"name": "library.c:9"'
check_lacks t.pid*.json reflect
