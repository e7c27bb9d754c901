#!/usr/bin/env bash
# A submodule in a file of its own sees the private names of its ancestors, which implicit typing would get wrong.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran

cat >module.f90 <<'END'
module filler
  integer, parameter, private :: base = 4
  interface
    module subroutine fill(a, n)
      integer :: n
      real :: a(n)
    end subroutine
  end interface
end module
END
cat >child.f90 <<'END'
submodule (filler) child
  integer :: step = 10
end submodule
END
cat >grandchild.f90 <<'END'
submodule (filler:child) grandchild
contains
  module procedure fill
    !$acc parallel loop
    do i = 1, n
      a(i) = base + step * i
    end do
  end procedure
end submodule

program main
  use filler
  real :: x(3)
  call fill(x, 3)
  print '(i0, 2(1x, i0))', nint(x)
end program
END
accfc -target=host module.f90 child.f90 grandchild.f90 -o apart
check_equal "14 24 34" "$(./apart)"

cat module.f90 child.f90 grandchild.f90 >together.f90
rm ./*.mod ./*.smod
accfc -target=host together.f90 -o together
check_equal "14 24 34" "$(./together)"
