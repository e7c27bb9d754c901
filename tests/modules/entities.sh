#!/usr/bin/env bash
# What gfortran writes to a .mod file is read back as it was declared.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran gzip

describe() {
    "$ACCC_BUILD_DIR/tests/modules/describe-module" . "$@"
}

gfortran -fsyntax-only "$ACCC_SOURCE_DIR/tests/modules/parts/modules.f90"
describe base:{wp,nx,table,cold,z,yes,words,figure,box,point,marked_point,origin,field,shared,c2,e2,hidden,base} \
    base:{'operator(+)','operator(==)','operator(.plus.)','assignment(=)',elsewhere,alike,count_up,box_area} \
    top:{size_x,marked,nx,here,address,c_ptr,'operator(+)'} iso_c_binding:c_ptr missing:x >described.txt
diff -u "$ACCC_SOURCE_DIR/tests/modules/parts/entities.txt" described.txt

# gfortran writes initial values in many forms, and none of them must pass for damage.
gfortran -fsyntax-only "$ACCC_SOURCE_DIR/tests/modules/parts/defaults.f90"
describe defaults:{inner,child,middle,outer,first,both,same,texts,listed,filled} >defaults.txt
check_contains defaults.txt 'variable grown type(inner) deferred(:) allocatable'
check_equal '' "$(grep -E 'unknown|absent' defaults.txt || true)"

# The file knows an operator only by its position.
for operator in + - '*' / '**' // .and. .or. .eqv. .neqv. == /= '>' '>=' '<' '<=' .not.; do
    arguments='a, b'
    [[ $operator != .not. ]] || arguments=a
    cat >one.f90 <<END
module one
  type t
    integer i
  end type
  interface operator($operator)
    module procedure f
  end interface
contains
  function f($arguments)
    type(t), intent(in) :: $arguments
    f = 0
  end function
end module
END
    gfortran -fsyntax-only one.f90
    describe "one:operator($operator)" >operator.txt
    check_contains operator.txt "procedure one::f"
done

# The built-in modules agree with gfortran's, whose names the module `standard` repeats.
mapfile -t names < <(grep -oE '"[a-z][a-z0-9_]*"' "$ACCC_SOURCE_DIR/frontend/fortran/modules/intrinsic_modules.c" |
    tr -d '"' | grep -vE '^(iso_|string$)')
describe "${names[@]/#/standard:}" | sed 's/ pure//; s/parameter bind/parameter/' >from-gfortran.txt
for name in "${names[@]}"; do
    if [[ $name == c_* ]]; then describe "iso_c_binding:$name"; else describe "iso_fortran_env:$name"; fi
done | diff -u from-gfortran.txt -

cp "$(gfortran -print-file-name=finclude)/ieee_arithmetic.mod" .
check_equal "procedure ieee_is_nan intrinsic" "$(describe ieee_arithmetic:ieee_is_nan)"

gzip -dc base.mod | sed "1s/version '[0-9]*'/version '99'/" | gzip >future.mod
gzip -dc base.mod | sed '40,$d' | gzip >cut.mod
head -c 500 base.mod >broken.mod
describe future:nx cut:nx broken:nx >faults.txt
check_contains faults.txt "'./future.mod' is not from a version"
check_contains faults.txt "'./cut.mod' is damaged"
check_contains faults.txt "'./broken.mod' cannot be read"
