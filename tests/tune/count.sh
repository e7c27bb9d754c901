#!/usr/bin/env bash
# --count: v(node) is the product of 1 + v(child).
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

# count BODY, in which L stands for the header of a loop and S for a statement.
count() {
    sed 's/L/\nfor (int i = 0; i < 9; i++)/g; s/S/\na[i]++;/g; s/}/\n}/g' <<<"int a[9]; void f(void) { $1 }" >count.c
    accc-tune --count count.c
}

check_equal 1 "$(count '')"
check_equal 2 "$(count 'L S')"
check_equal 5 "$(count 'L L L L S')"
check_equal 8 "$(count 'L S L S L S')"
check_equal 14 "$(count 'L { L L S L S } L S')"
check_equal 3 "$(count 'while (a[0]) L do { S } while (0);')"
check_equal 1180591620717411303424 "$(count "$(repeat 70 'L S ')")"
# The middle digits are zeros, and the 1 is added to a number beyond 64 bits.
check_equal 1000000000000000000000001 "$(count "L { $(repeat 24 'L S L L L L S ') }")"
check_equal count.c "$(ls)"

require gfortran
cat >count.f90 <<'EOF'
subroutine f(a)
    real :: a(9, 9)
    do j = 1, 9
        do 10 i = 1, 9
10          a(i, j) = 0
    end do
    do j = 1, 9
        print *, a(j, 1)
    end do
end subroutine
EOF
check_equal 6 "$(accc-tune --count count.f90)"
sed '1a use absent' count.f90 >part.f90
check_equal 6 "$(accc-tune --count part.f90)"
sed -i 's/= 0/= = 0/' count.f90
check_fails "count.f90:5:" accc-tune --count count.f90
