#!/usr/bin/env bash
# However a file is laid out, its regions run, and their launches name the lines that the user wrote.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran

# launches PLACE ARGUMENT...: the program must print 55, from a launch at that place.
launches() {
    accfc -target=host "${@:2}" -o program 2>warnings.txt || fail "$(cat warnings.txt)"
    ACCC_NOTIFY=1 ./program >output.txt 2>launches.txt
    check_equal 55 "$(tr -d ' ' <output.txt)"
    check_contains launches.txt "$1"
}

# write FILE FORMAT: in the format, @ stands for the sentinel without its comment character.
write() {
    printf '%b' "${2//@/\$acc}" >"$1"
}

loop='!@ parallel loop reduction(+:k)\ndo i = 1, 10\nk = k + i\nend do\n'

write windows.f90 "\xef\xbb\xbfk = 0 ! \x83\x5c\xff it's\r\n\f\r\n${loop//\\n/\\r\\n}print *, k\r\nend"
launches windows.f90:3 windows.f90

mkdir headers
write headers/outer.inc "k = 0\n  INCLUDE \"inner.inc\" ! the only directive\n"
write headers/inner.inc "\n\n\n$loop"
write includes.f90 "include 'outer.inc'\nprint *, k\nend\n"
launches inner.inc:4 -Iheaders includes.f90

write markers.f90 "k = 0\n# 70 \"generated.fypp\"\n${loop}print *, k\nend\n"
launches generated.fypp:70 markers.f90

write one_line.f90 'program p; k = 0\n!@ serialloop reduction(+:k)\ndo i = 1, 10; k = k + i; enddo; print *, k; end\n'
launches one_line.f90:2 one_line.f90

write openmp.f90 "k = 0\n!\$ k = 1\n${loop/k + i/k + i \&\\n!\$ - 2*i \&\\n + 0}!\$ k = k + 109\nprint *, k\nend\n"
launches openmp.f90:3 openmp.f90
launches openmp.f90:3 -fopenmp openmp.f90

write tabs.f '\tk = 0\nC@\tparallel loop\n*@1 reduction(+:k)\n\tdo 5 i = 1, 1\n\t1 0\n5\tk = k + i\n\tprint *, k\n\tend\n'
launches tabs.f:2 -std=legacy tabs.f

write wide.f "      k = 0\nc@ serial copy(k)\n      k = 5$(repeat 61 ' ')5\nc@ end serial\n      print *, k\n      end\n"
launches wide.f:2 -ffixed-line-length-80 wide.f
sed -i 's/k = 5 /k =55 /' wide.f
launches wide.f:2 wide.f

printf '%-72sCARD0010\n' '      K = 0' '      DO 5 I = 1, 10' '    5 K = K + I' '      PRINT *, K' '      END' >cards.f
sed -i "1a C\$ACC KERNELS LOOP REDUCTION(+:K)" cards.f
launches cards.f:2 -std=legacy cards.f

write comments.f "      k = 0\n      !@ wait\nc@ serial copy(k)$(repeat 60 ' ')async\n      k = 55\nc@ end serial\n"
printf '      print *, k\n      end\n' >>comments.f
launches comments.f:3 comments.f
check_contains warnings.txt 'comments.f:2:7: warning: this line is a comment'
check_contains warnings.txt 'comments.f:3:81: warning: what follows column 72 is no part of the directive'
