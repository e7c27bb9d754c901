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
    gangs += 1 + a[0];
    return gangs != 2;
}
END

cd "$ACCC_SOURCE_DIR"
python3 -B -m tests.removals --build "$ACCC_BUILD_DIR" --verbose "$here/program.c" >"$here/report.txt"
cd "$here"
check_contains report.txt "1 programs, of which 0 probe; 0 went wrong as they are"
check_contains report.txt "program.c:3: harmless: without enter data"
check_contains report.txt "program.c:3: refused: without copyin(a) of enter data"
check_contains report.txt "program.c:4: reported: without reduction(+ : gangs) of parallel"
# With one gang it is a correct program that computes something else.
check_contains report.txt "program.c:4: missed: without num_gangs(2) of parallel"
check_contains report.txt "1 of the 3 that change a result are found in all programs"
check_contains report.txt "0 of the 0 that change a result are found in those that are also right"
