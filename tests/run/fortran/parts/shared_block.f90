module shared_block
    implicit none
    private
    public :: span, cutoff, limited
    integer :: hidden
    real(8) :: span(2), cutoff
    common /limits/ span, hidden, cutoff
    !$acc declare create(/limits/)
    interface limited
        module procedure limited_integer, limited_real
    end interface
    !$acc routine(limited) seq
contains
    integer function limited_integer(k)
        integer, intent(in) :: k
        limited_integer = min(k, int(span(2)))
    end function

    real(8) function limited_real(x)
        real(8), intent(in) :: x
        limited_real = min(x, cutoff)
    end function
end module
