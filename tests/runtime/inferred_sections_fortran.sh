#!/usr/bin/env bash
# Fortran's arrays with no data clause move only what is read or written.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran
parts=$ACCC_SOURCE_DIR/tests/runtime/parts

gfortran "$parts/inferred_sections.f90" -o serial
./serial >expected.txt
accfc -target=pezy "$parts/inferred_sections.f90" -o narrow
ACCC_NOTIFY=1 ./narrow >output.txt 2>notes.txt
diff expected.txt output.txt
python3 "$parts/compare_moves.py" "$parts/inferred_sections.f90" notes.txt
