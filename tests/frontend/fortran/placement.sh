#!/usr/bin/env bash
# A directive that cannot be placed is an error at its own line and column.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran

# refused MESSAGE LINE...: the lines are a whole file, in which @ stands for the sentinel.
refused() {
    local file=${1%%:*}
    printf '%s\n' "${@:2}" | sed "s/@/!\$acc/" >"$file"
    check_fails "$1" accfc -target=host -c "$file" -o out.o
    check_equal 1 "$(grep -c ': error: ' stderr.txt)"
    check_absent out.o
}

refused "a.f90:1:3: error: 'kernels' has no matching" '  @ kernels' 'x = 1' 'end'
refused "a.f90:2:1: error: 'data' has no matching" 'if (x > 0) then' '@ data copy(x)' 'else' '@ end data' 'end if' 'end'
check_contains stderr.txt 'a.f90:3:1: note: it must end before this line'
refused "a.f90:2:1: error: 'kernels' has no matching" 'do 10 i = 1, 2' '@ kernels' '10 x = 1' '@ end kernels' 'end'
refused "a.f90:2:1: error: 'serial' has no matching" '@ data copy(x)' '@ serial' '@ end data' '@ end serial' 'end'
refused "a.f90:2:1: error: 'end parallel' has no 'parallel' directive" 'x = 1' '@ endparallel' 'end'
refused "a.f90:2:1: error: expected 'end kernels', not 'end parallel'" '@ region' '@ end parallel' 'end'
refused "a.f90:3:1: error: 'end serial' is inside a construct" '@ serial' 'do i = 1, 2' '@ end serial' 'end do' 'end'
refused "a.f90:2:11: error: unknown directive 'kernals'; did you mean 'kernels'?" '@ kernels' '@ end kernals' 'end'
refused "a.f90:1:7: error: unknown directive 'paralel'; did you mean 'parallel'?" '@ PARALEL' '@ end parallel' 'end'
refused "a.f90:1:7: error: unknown directive 'frobnicate'" '@ frobnicate' '@ end kernels' 'end'
refused "a.f90:2:7: error: 'wait' has no end directive" '@ wait' '@ end wait' 'end'
refused "a.f90:2:19: error: expected the end of the directive before 'async'" '@ kernels' '@ end kernels async' 'end'

refused "a.f90:1:1: error: expected a do loop after 'parallel loop'" '@ parallel loop' 'x = 1' 'end'
refused "a.f90:1:1: error: expected an assignment after 'atomic'" '@ atomic' 'call f' 'end'
refused "a.f90:1:1: error: expected two assignments" '@ atomic capture' 'x = y' '@ end atomic' 'end'

refused "a.f90:2:1: error: 'wait' cannot stand outside a procedure" 'module m' '@ wait' 'end'
refused "a.f90:1:1: error: 'wait' is executable, so it must follow all declarations" '@ wait' 'real x' 'end'
refused "a.f90:2:1: error: 'wait' cannot stand in a where construct" 'where (a > 0)' '@ wait' 'end where' 'end'
refused 'a.f90:2:1: error: a directive cannot stand before the first case' 'select case (i)' '@ wait' 'end select' 'end'
refused 'a.f90:2:1: error: a directive cannot stand in the definition of a type' 'type t' '@ wait' 'end type' 'end'
refused 'a.f90:1:1: error: a directive cannot stand between program units' '@ routine seq' 'subroutine s' 'end'
refused 'a.f90:2:1: error: a directive cannot stand between procedures' 'contains' '@ routine' 'subroutine s' 'end' 'end'
refused "a.f90:3:1: error: expected 'end do' before this statement" '@ wait' 'do' 'end if' 'end'

refused 'a.f90:1:12: error: the directive is continued, but' '@ wait &' 'x = 1' 'end'
refused 'a.f90:2:1: error: this line continues a directive' '@ wait' '@& async' 'end'
refused 'a.f90:2:1: error: a directive cannot stand between the lines of a statement' 'x = &' '@ wait' '1' 'end'
refused 'a.f:2:1: error: a directive cannot stand between the lines' '      x =' '@ wait' '     & 1' '      end'
refused 'a.f:1:1: error: column 6 marks this line as a continuation' '@wait' '      end'

refused "a.f90:2:3: error: cannot open the included file 'gone.inc'" '@ wait' "  include 'gone.inc'" 'end'
refused 'a.f90:2:1: error: include lines nest more than 200 deep' '@ wait' "include 'a.f90'" "include 'a.f90'" 'end'
refused 'a.f90:3:13: error: expected an expression before' 'real a(9)' '@ update &' '@ & if(+) host(a)' 'end'
refused "a.f90:1:24: error: unknown reduction operator 'and'; did you mean '.and.'?" \
    '@ serial reduction(and:l)' '@ end serial' 'end'
