#!/bin/bash
# A clause that names only constants or local allocatables maps nothing, and its file still links with others.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran

cat >twice.f90 <<'END'
integer function twice(n)
  !$acc routine seq
  integer, intent(in) :: n
  twice = 2 * n
end function
END
cat >main.f90 <<'END'
integer, parameter :: count = 3
integer, external :: twice
integer, allocatable :: work(:)
!$acc declare create(work)
allocate(work(1))
!$acc serial copyin(count)
work(1) = twice(count)
!$acc end serial
!$acc update self(work)
print '(i0)', work(1)
end
END
accfc -target=host twice.f90 main.f90
check_equal 6 "$(./a.out)"
