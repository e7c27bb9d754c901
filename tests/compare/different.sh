#!/usr/bin/env bash
# What ACCC_COMPARE says of regions that differ, and its settings.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cp "$ACCC_SOURCE_DIR/tests/compare/parts/different.c" .
accc -target=cuda,pezy different.c -o different
export ACCC_COMPARE=1
for ACC_DEVICE_TYPE in pezy cuda; do
    export ACC_DEVICE_TYPE
    check_equal "28 2 -1" "$(./different 2>stderr.txt)"
    check_equal "different.c:18: warning: 'grid[4][13]' is 2 on $ACC_DEVICE_TYPE, but 1 on the host
different.c:27: warning: 'line[9]' is 1.0000009999999999 on $ACC_DEVICE_TYPE, but 1 on the host
different.c:30: warning: 'cells[1].masses[17]' is -1 on $ACC_DEVICE_TYPE, but 2 on the host
different.c:33: warning: 'cells[1].flags[2]' is -3 on $ACC_DEVICE_TYPE, but 4 on the host
different.c:35: warning: 'sum' is 28 on $ACC_DEVICE_TYPE, but 8 on the host" "$(grep warning stderr.txt)"
    check_contains stderr.txt "before run 2 of this region; 2 values differ"
    check_contains stderr.txt "2 matched the host, 6 differed"
done

for tolerance in 1e-5 0,1e-5; do
    ACCC_COMPARE_TOLERANCE=$tolerance ./different 2>stderr.txt
    check_lacks stderr.txt "line[9]"
    check_contains stderr.txt "grid[4][13]"
done
ACCC_COMPARE_TOLERANCE=1e9 ./different 2>stderr.txt
check_equal "'cells[1].flags[2]'" "$(grep warning stderr.txt | cut -d' ' -f3)"

# A double that is worked out from floats is no more exact than they are.
cat >mixed.c <<'END'
#include <openacc.h>
int main(void) {
    float terms[2] = {1, 2};
    double sum = 0;
#pragma acc serial copy(terms, sum)
    sum = terms[0] + (acc_on_device(acc_device_host) ? 0 : 1e-6);
    return sum < 1;
}
END
accc -target=cuda mixed.c -o mixed
ACCC_COMPARE=stop ./mixed
check_fails "'sum' is" env ACCC_COMPARE=stop ACCC_COMPARE_TOLERANCE=1e-8 ./mixed

ACCC_COMPARE_RUNS=1 ./different 2>stderr.txt
check_lacks stderr.txt "grid[4][13]"
check_contains stderr.txt "2 matched the host, 4 differed"

check_fails "different.c:18: error: 'grid[4][13]' is 2" env ACCC_COMPARE=stop ./different
check_lacks stderr.txt "line[9]"
check_fails "ACCC_COMPARE is 'yes'" env ACCC_COMPARE=yes ./different
for tolerance in small -1 nan "1e-3," 1e-3x; do
    check_fails "ACCC_COMPARE_TOLERANCE is '$tolerance'" env ACCC_COMPARE_TOLERANCE="$tolerance" ./different
done

# On the host, the region differs from itself by the number of its process.
cat >threads.c <<'END'
#include <stdlib.h>
#include <unistd.h>
static void mark(int *values, int process) {
#pragma acc parallel loop present(values)
    for (int i = 0; i < 9; i++)
        values[i] = i == 6 && getpid() == process;
}
int main(void) {
    int *values = calloc(9, sizeof *values);
#pragma acc data copy(values[0:9])
    mark(values, getpid());
    return !values[6];
}
END
accc -target=host threads.c -o threads
ACC_DEVICE_TYPE=host ./threads 2>stderr.txt
check_contains stderr.txt "threads.c:4: warning: 'values[6]' is 1 on the host's threads, but 0 on one thread"
