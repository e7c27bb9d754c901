#!/usr/bin/env bash
# A file with no directive still makes the device's copy when it allocates what a module declares, even where the
# variable reaches it through another module.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran

cat >grid.f90 <<'END'
module grid
    integer, allocatable :: u(:)
    !$acc declare create(u)
contains
    integer function total()
        total = 0
        !$acc parallel loop present(u) reduction(+:total)
        do i = 1, 10
            u(i) = i
            total = total + u(i)
        end do
    end function
end module
END
cat >relay.f90 <<'END'
module relay
    use grid, only: v => u, total
end module
END
cat >main.f90 <<'END'
use relay
allocate (v(10))
print '(i0)', total()
deallocate (v)
end
END
accfc -target=pezy grid.f90 relay.f90 main.f90 -o program
check_equal 55 "$(./program)"
