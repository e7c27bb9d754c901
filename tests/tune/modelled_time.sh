#!/usr/bin/env bash
# On a timed simulator the model decides, although every candidate takes far longer to simulate than the serial program
# takes to run. The target is known only to the Makefile.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require make

mkdir include project
echo "enum { N = 2048, STEPS = 2000 };" >include/size.h
cd project
cat >orbit.c <<'EOF'
#include "size.h"
#include <stdio.h>
float x[N];
int main(void) {
    for (int i = 0; i < N; i++) {
        float value = (float)i / N;
        for (int step = 0; step < STEPS; step++)
            value = 0.5f * value * value + 0.25f;
        x[i] = value;
    }
    printf("%.4f\n", x[7]);
}
EOF
printf 'orbit: orbit.c\n\taccc -target=pezy -O2 -I../include orbit.c -o orbit\n' >Makefile

accc-tune -I../include orbit.c -o ../tuned.c --build=make --run=./orbit --candidates=1 2>../messages
check_equal "Makefile orbit.c" "$(echo *)"
check_contains ../messages "s of modelled time on pezy PEZY-SC"
check_equal 5 "$(grep -n 'pragma acc kernels' ../tuned.c | cut -d: -f1)"

# It is the time that the profile gives.
accc -target=pezy -O2 -I../include ../tuned.c -o ../tuned
ACCC_PROFILE=../profile.json ../tuned >/dev/null
seconds=$(python3 -c 'import json; print("%.4g" % json.load(open("../profile.json"))["seconds"])')
check_contains ../messages "that is $seconds s of modelled time"

# A candidate that passes its limit ends there.
! ACCC_PROFILE=../profile.json ACCC_TUNE_NOTES=../notes ACCC_TUNE_MICROSECONDS=1 ../tuned || fail "it was not stopped"
check_contains ../notes stopped
