#!/usr/bin/env bash
# The two programs that the directive extensions were proposed with, in both languages and on both generations.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

run_on_both() {
    "$1" -O2 -Wall -Werror -Werror=accc -target=mncore -I "$ACCC_SOURCE_DIR/tests/support" \
        "$ACCC_SOURCE_DIR/tests/mncore/parts/$2" -o program
    ACCC_MNCORE_GENERATION=1 ACCC_PROFILE=first.json ./program
    check_contains first.json '"device": "MN-Core"'
    ACCC_PROFILE=second.json ./program
    check_contains second.json '"device": "MN-Core 2"'
}

run_on_both accc vector_add.c
run_on_both accc stencil.c
require gfortran
run_on_both accfc vector_add.f90
run_on_both accfc stencil.f90
