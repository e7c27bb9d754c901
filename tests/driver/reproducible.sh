#!/usr/bin/env bash
# The same input gives the same object and the same program.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

mkdir first second
for run in first second; do
    export TMPDIR=$PWD/$run
    accc -g -O2 -target=host,cuda,opencl,pezy -c sum.c -o $run/sum.o
    accc -g -fsanitize=address -c sum.c -o $run/sanitized.o
    accc -g -O2 -S sum.c -o $run/sum.s
    accc -g -O2 caller.c weigh.c halve.c -o $run/program
done
diff -r first second
