#!/usr/bin/env bash
# Programs that are right pass in silence. These stress the checks most; `python3 -m tests.removals` tries them all.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
programs=(tests/run/async tests/run/privates tests/run/data/{attach,device_pointers}.c
    tests/run/levels/{gang_redundant,gang_static,shared_scratch}.c tests/run/language/bit_fields.c)
if command -v gfortran >/dev/null; then
    programs+=(tests/run/fortran/{allocatable_components,private_arguments}.f90 benchmarks/fortran/nanopowder.f90)
fi

cd "$ACCC_SOURCE_DIR"
python3 -B -m tests.removals --build "$ACCC_BUILD_DIR" --sample 0 --jobs 1 "${programs[@]}"
