#!/bin/bash
# Generated Fortran adds no warning, down to the oldest standard.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran

for option in -O0 -O2 -fopenmp; do
    accfc -target=host -std=f95 "$option" -Wall -Wextra -Wimplicit-interface -Wuse-without-only -Werror \
        -c "$ACCC_SOURCE_DIR/tests/diagnostics/parts/clean.f90" \
        2>messages.txt || fail "$option: $(cat messages.txt)"
    check_equal "" "$(cat messages.txt)"
done
