#!/usr/bin/env bash
# The runner must fail a test that does not do what it expects.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

run_tests() {
    PYTHONPATH=$ACCC_SOURCE_DIR python3 -m tests.runner --build="$ACCC_BUILD_DIR" --targets=host "$@" >&2
}

# program HEADER_LINE STATEMENT: writes test.c, which launches one kernel.
program() {
    cat >test.c <<END
$1
#include "check.h"
int main(void) {
    int x = 0;
#pragma acc serial copy(x)
    x = 1;
    $2;
    return 0;
}
END
}

program '// expect-output: 1' 'printf("%d\n", x)'
run_tests test.c 2>report.txt
check_contains report.txt "1 passed, 0 failed"
check_fails "expected a real Abacus device" run_tests test.c --require-device=Abacus

program '// expect-output: 1' 'printf("%d\n%d\n", x, x)'
check_fails "+++ printed" run_tests test.c
program '' 'CHECK_EQUAL(2, x)'
check_fails "x is 1, not 2" run_tests test.c
program '' 'CHECK_CLOSE(1, x * __builtin_nan(""), 1)'
check_fails "check failed" run_tests test.c
program '// expect-stderr: something' 'CHECK(x)'
check_fails "standard error lacks: something" run_tests test.c
program '// expect-failure: something' 'fputs("something", stderr)'
check_fails "exit status 0" run_tests test.c
program '// options: -fno-openacc -Wno-unknown-pragmas' 'CHECK(x)'
check_fails "no readable profile" run_tests test.c
program '// refused-by-host: something' 'CHECK(x)'
check_fails "host did not refuse it" run_tests test.c
program '// refused-by-host: undeclared' 'CHECK(y)'
check_fails "unexpected: test.c:7: error:" run_tests test.c

program '// expect-error: something' 'CHECK(x)'
check_fails "missing: test.c:1: error: something" run_tests test.c
program '// expect-error: paralel' $'\n#pragma acc paralel\n'
check_fails "unexpected: test.c:8: error:" run_tests test.c

echo 'false' >test.sh
check_fails "0 passed, 1 failed" run_tests test.sh
