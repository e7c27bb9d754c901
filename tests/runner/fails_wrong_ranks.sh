#!/usr/bin/env bash
# The runner must try every rank count, and fail a test whose ranks all print its error.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
need_mpi

run_test() {
    PYTHONPATH=$ACCC_SOURCE_DIR python3 -m tests.runner --build="$ACCC_BUILD_DIR" test.c >&2
}

cat >test.c <<'END'
// ranks: 1 2
// expect-failure: something
#include <stdio.h>
#include <xmp.h>
int main(void) {
    fprintf(stderr, "something on %d\n", xmp_node_num());
    return 1;
}
END
check_fails "more than one rank says: something" run_test
check_contains stderr.txt "mpirun -np 2"
