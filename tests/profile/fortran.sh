#!/usr/bin/env bash
# The timeline and the profile's advice for Fortran programs.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran
parts=$ACCC_SOURCE_DIR/tests/profile/parts

accfc -fno-acc-join -target=pezy "$parts/queues.f90" -o queues
ACCC_TRACE=t.json ACCC_PROFILE=p.json ./queues
python3 "$parts/check_timeline.py" t.json queues.f90 p.json

accfc -target=cuda "$parts/slow.f90" -o slow
ACCC_PROFILE=1 ./slow 2>table.txt
check_contains table.txt "slow.f90:8: advice: this kernel is sequential: one thread runs the loop at line 9"
check_contains table.txt "slow.f90:13: advice: 'a' is copied to the host on every pass of a loop: 8 copies"
check_contains table.txt "    update only the part that the other side reads"
check_equal 2 "$(grep -c ': advice: ' table.txt)"
