#!/usr/bin/env bash
# A file that renumbers its lines keeps those directives, and its loops go by its own lines.
# shellcheck source=tests/tune_space/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/tune_space/parts/common.sh"

# check_wrapped FILE LINE DIRECTIVE: the one loop is parallel, and gets a region.
check_wrapped() {
    show-tuning-space "$1" -- loops >loops.txt
    check_equal "$2 parallel" "$(sed 's/-.*://' loops.txt)"
    show-tuning-space "$1" -- write "kernels@$2" >written.txt
    check_equal "$2" "$(grep -nF "$3" written.txt | cut -d: -f1)"
    grep -v 'acc .*kernels' written.txt | cmp - "$1"
}

mkdir source
echo "enum { N = 100 };" >source/size.h
cat >source/generated.c <<'EOF'
#line 70 "grammar.y"
#include "size.h"
#define PLACE 3
float a[N];
void f(void) {
  #  line PLACE \
    "other.y"
    for (int i = 0; i < N; i++)
# 2 "grammar.y"
        a[i] = i;
}
EOF
check_wrapped source/generated.c 8 "#pragma acc kernels"

require gfortran
echo "integer, parameter :: n = 100" >source/size.inc
cat >source/generated.f90 <<'EOF'
# 1 "template.fypp"
subroutine f(a)
  include "size.inc"
  real a(n)
# 40 "template.fypp"
  do i = 1, n
    a(i) = i
  end do
end
EOF
sed 's/  include/#include/' source/generated.f90 >source/preprocessed.F90
for file in source/generated.f90 source/preprocessed.F90; do
    check_wrapped $file 6 "!\$acc kernels"
done
