#!/usr/bin/env bash
# Regions, sections, resident data and updates in C are as expected, standard, and right.
# shellcheck source=tests/tune_space/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/tune_space/parts/common.sh"

for program in pointers.c sparse.c rows.c; do
    check_rewritten "$parts/$program"
    # GCC lacks the standard's sections of row pointers.
    [[ $program == rows.c ]] || check_standard "$parts/$program"
    check_same_results serial.c "$parts/$program"
done
