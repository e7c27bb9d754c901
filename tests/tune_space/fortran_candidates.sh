#!/usr/bin/env bash
# Regions, resident data and updates in both forms of Fortran are as expected, standard, and right.
# shellcheck source=tests/tune_space/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/tune_space/parts/common.sh"

require gfortran
for program in modules.f90 swaps.f90 labels.F; do
    check_rewritten "$parts/$program"
    check_standard "$parts/$program"
    check_same_results "serial.${program##*.}" "$parts/$program"
done

# Arrays that live and die on the device are never copied.
show-tuning-space "$ACCC_SOURCE_DIR/benchmarks/tuning/himeno.f90" -- write kernels@15 kernels@36 kernels@52 joined@76 >himeno.f90
check_contains himeno.f90 'acc data create(a, b, c, source, inside, next) copyout(p)'
