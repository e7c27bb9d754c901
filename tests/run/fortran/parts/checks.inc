! Checks for the host code of a test. A test includes this file before its first program unit.
module checks
    implicit none
    private
    public :: check, near, dp

    integer, parameter :: dp = kind(1d0)

    ! Equal but for rounding.
    interface near
        module procedure near_single, near_double, near_complex
    end interface
contains
    subroutine check(holds, what)
        logical, intent(in) :: holds
        character(*), intent(in) :: what
        if (holds) return
        print '(2a)', 'check failed: ', what
        stop 1
    end subroutine

    elemental logical function near_single(want, got)
        real(4), intent(in) :: want, got
        near_single = abs(want - got) <= 1e-5 * max(1.0, abs(want))
    end function

    elemental logical function near_double(want, got)
        real(dp), intent(in) :: want, got
        near_double = abs(want - got) <= 1e-13_dp * max(1.0_dp, abs(want))
    end function

    elemental logical function near_complex(want, got)
        complex(dp), intent(in) :: want, got
        near_complex = abs(want - got) <= 1e-13_dp * max(1.0_dp, abs(want))
    end function
end module
