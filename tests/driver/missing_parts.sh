#!/usr/bin/env bash
# --list-devices shows what there is. Whatever is missing, the list and the error say what to install.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

# check_listed TARGET TEXT: one of the target's lines in list.txt has TEXT.
check_listed() {
    awk -v target="$1:" '/^[^ ]/ { is_wanted = $1 == target } is_wanted' list.txt >"$1.txt"
    check_contains "$1.txt" "$2"
}

ACCC_SIM_DEVICES=2 accc --list-devices >list.txt
check_listed host 'built by default'
check_listed host '(processor'
check_listed cuda 'device 0: '
check_listed opencl 'device 0: '
check_listed pezy 'device 1: PEZY-SC (simulator'
check_listed mncore 'built with -target=mncore'
check_listed C /cc

# An accc that was built with neither Fortran nor MPI, on a machine with no compiler and no driver.
mkdir -p bare/{bin,lib,include/accc} nothing
cp "$ACCC_BUILD_DIR/bin/accc" bare/bin
ln -s "$ACCC_BUILD_DIR/lib/libaccc.so.1" bare/lib
bare=(env PATH="$PWD/nothing" OCL_ICD_VENDORS="$PWD/nothing" CUDA_VISIBLE_DEVICES= ACCC_NVRTC="$PWD/none" bare/bin/accc)
"${bare[@]}" --list-devices >list.txt
check_listed cuda '(simulator'
check_listed cuda "install NVIDIA's driver"
check_listed cuda 'install the CUDA toolkit'
check_listed opencl pocl-opencl-icd
check_listed C 'install GCC or Clang'
check_listed Fortran 'install gfortran 12'
check_listed XcalableMP libopenmpi-dev

"${bare[@]}" --help >help.txt
check_contains help.txt Usage
check_fails 'install GCC or Clang' "${bare[@]}" --version >version.txt
check_contains version.txt 'accc 0.'
check_fails 'install GCC or Clang' "${bare[@]}" sum.c
check_fails 'built without Fortran: install gfortran 12' bare/bin/accc sum.f90
check_fails 'built without it: install Open MPI' bare/bin/accc -fxmp distributed_sum.c

ln -s "$(command -v cc)" nothing/cc
check_fails 'install gfortran 12' env PATH="$PWD/nothing" "$(command -v accfc)" sum.f90
check_absent a.out
