#!/usr/bin/env bash
# tests/removals counts what it should, on a program with known answers.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
here=$PWD

cat >program.c <<'END'
int main(void) {
    int a[8] = {0}, gangs = 0;
#pragma acc enter data copyin(a)
#pragma acc parallel num_gangs(2) reduction(+ : gangs)
    if (a[0] == 0)
        gangs++;
    return gangs != 2;
}
END

# removals OPTION...: it must fail, since too few are found.
removals() {
    (cd "$ACCC_SOURCE_DIR" && ! python3 -B -m tests.removals --build "$ACCC_BUILD_DIR" "$@" "$here/program.c")
}

removals --verbose >report.txt
check_contains report.txt "1 programs, of which 0 probe; 0 went wrong as they are"
check_contains report.txt "program.c:3: harmless: without enter data"
check_contains report.txt "program.c:3: refused: without copyin(a) of enter data"
check_contains report.txt "program.c:4: reported: without reduction(+ : gangs) of parallel"
# With one gang it is a correct program that computes something else.
check_contains report.txt "program.c:4: missed: without num_gangs(2) of parallel"
check_contains report.txt "1 of the 3 that change a result are found: 33.3%"

grep num_gangs report.txt >one.txt
removals --only-removals --retry "$here/one.txt" >again.txt
check_contains again.txt "Of 1 removals, out of 5"
check_contains again.txt "program.c:4: missed: without num_gangs(2) of parallel"
