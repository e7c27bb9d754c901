#!/usr/bin/env bash
# Warnings of certain mistakes obey the options that all of accc's warnings do, and are given once.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cat >shift.c <<'END'
int main(int argc, char **argv) {
    static int a[9];
#pragma acc parallel loop
    for (int i = 1; i < 9; i++)
        a[i] = a[i - 1] + argc;
    return !argv;
}
END
accc -target=host,opencl -Werror shift.c 2>stderr.txt
check_equal 1 "$(grep -c "shift.c:5:.*: warning: race on 'a'" stderr.txt)"
check_equal "" "$(accc -target=host -w -fsyntax-only shift.c 2>&1)"
check_fails "error: race on 'a'" accc -target=host -Werror=accc -c shift.c
check_absent shift.o
