#!/usr/bin/env bash
# Errors that end the reading of a file, modules of other versions, and what -fxmp leaves alone.
# shellcheck disable=SC2016
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran
need_mpi

# refuse MESSAGE LINE...
refuse() {
    printf '%s\n' "${@:2}" >wrong.f90
    check_fails "$1" accfc -fxmp -c wrong.f90
    check_absent wrong.o
}

refuse "wrong.f90:2:1: error: 'task' has no matching '!\$xmp end task'" 'n = 1' '!$xmp task on p' 'end'
refuse "expected 'end task', not 'end data'" '!$xmp task on p' '!$acc end data' 'end'
refuse "expected a do loop after 'loop'" '!$xmp loop on t(i)' 'n = 1' 'end'
refuse "expected an assignment after 'gmove'" '!$xmp gmove' 'call f' 'end'
refuse "'loop' has no end directive" '!$xmp end loop' 'end'
refuse "unknown XcalableMP directive 'reflct'" '!$xmp reflct (a)' 'end'
refuse "the next line does not start with '!\$xmp'" '!$xmp barrier &' '!$acc wait' 'end'
refuse "'barrier' is executable, so it must follow all declarations" '!$xmp barrier' 'integer n' 'end'
refuse "wrong.f90:2:9: error: 'x' is a coarray" '!$xmp nodes p(*)' 'real :: x[*]' 'end'
refuse "a sync statement belongs to coarrays" '!$xmp nodes p(*)' 'sync all' 'end'

# Without -fxmp the directives are comments.
printf '%s\n' '!$xmp reflct (a)' 'print *, 42' 'end' >comment.f90
accfc comment.f90 -o comment
check_equal 42 "$(./comment | tr -d ' ')"

# gfortran finds the dependencies in the untranslated text, which it takes for wrong.
printf '%s\n' 'implicit none' "include 'xmp_lib.h'" '!$xmp nodes p(*)' 'integer n' \
    'print *, xmp_nodes_ndims(xmp_desc_of(p), n)' 'end' >depends.F90
accfc -fxmp -MD -c depends.F90
check_contains depends.d xmp_lib.h

# A module as version 1 describes it, made by gfortran alone, and one from the future.
cat >old.f90 <<'END'
module grid
    real, allocatable :: a(:)
    integer(8) :: accc_xmp_a_7b4472f6_array, accc_xmp_a_7b4472f6_shift1, accc_xmp_a_7b4472f6_period1
    character(*), parameter :: accc_xmp_grid_17f12cb8_directives = &
        'version 1;nodes p(*);template t(8);distribute t(cyclic) onto p;align a(i) with t(i);static a;'
contains
    subroutine accc_xmp_grid_17f12cb8_start()
    end subroutine
end module
END
printf '%s\n' 'use grid' 'print *, a(3)' 'end' >user.f90
gfortran -c old.f90
accfc -fxmp -c user.f90
accfc -fxmp --emit=xmp user.f90 >user.txt
check_contains user.txt '3_8 + accc_xmp_a_7b4472f6_shift1'
sed -i 's/version 1/version 2/' old.f90
gfortran -c old.f90
check_fails "user.f90:1:1: error: module 'grid' was compiled by a newer accc" accfc -fxmp -c user.f90
