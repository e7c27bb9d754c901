#!/usr/bin/env bash
# The tuned file uses the module of one file, and another file uses its own.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran

cat >grid.f90 <<'EOF'
module grid
    real :: u(1000)
end module
EOF
cat >solver.f90 <<'EOF'
module solver
    use grid
contains
    subroutine fill()
        do i = 1, size(u)
            u(i) = i
        end do
    end subroutine
end module
EOF
cat >main.F90 <<'EOF'
use solver
call fill()
print *, sum(u)
#ifdef _OPENACC
print *, 'seconds', 1
#else
print *, 'seconds', 2
#endif
end
EOF

accc-tune -O1 -target=host solver.f90 grid.f90 main.F90 -o tuned.f90 --search=exhaustive --time=seconds --timeout=100
# shellcheck disable=SC2016
check_contains tuned.f90 '!$acc kernels'
check_equal "" "$(find . -name '*.mod')"
