#!/bin/bash
# With no CUDA toolkit, an object holds its CUDA as source, and still runs on the SIMT simulator.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cat >sum.c <<'END'
#include <stdio.h>
int main(void) {
    int sum = 0;
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 1; i <= 1000; i++)
        sum += i;
    printf("%d\n", sum);
    return 0;
}
END

ACCC_NVRTC=$PWD/missing.so accc -target=cuda sum.c -o sum
check_contains sum "cuda-source"
check_contains sum "ACCC_KERNEL"
export CUDA_VISIBLE_DEVICES=
for seed in 0 1 2 3; do
    check_equal 500500 "$(ACCC_SIM_SEED=$seed ./sum 2>stderr.txt)"
done
check_contains stderr.txt "simulator"
check_equal 1 "$(wc -l <stderr.txt)"
