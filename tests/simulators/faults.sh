#!/bin/bash
# On both simulators, a fault in a region stops the program with the region's place.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cat >faults.c <<'END'
#include <string.h>
struct Vector { int *values; };
#pragma acc routine seq
static int descend(const int *above, int depth) {
    int frame[16] = {above[depth % 16]};
    return depth ? descend(frame, depth - 1) + frame[depth % 16] : 0;
}
int main(int argc, char **argv) {
    int values[16] = {0};
    struct Vector vector = {values};
    if (strcmp(argv[1], "pointer") == 0) {
#pragma acc parallel loop copy(vector)
        for (int i = 0; i < 16; i++)
            vector.values[i] = i;
    } else {
#pragma acc serial copy(values)
        values[0] = descend(values, argc << 28);
    }
    return 0;
}
END

export CUDA_VISIBLE_DEVICES=
for target in cuda pezy; do
    accc -target=$target faults.c -o faults
    check_fails "faults.c:12: error:" ./faults pointer
    check_contains stderr.txt "host pointer"
    check_fails "faults.c:16: error:" ./faults stack
    check_contains stderr.txt "overflowed its stack"
    check_fails "ACCC_SIM_SEED is 'x'" env ACCC_SIM_SEED=x ./faults pointer
done
