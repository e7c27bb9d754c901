subroutine add_squares(length, a)
    !$acc routine seq
    implicit none
    integer, intent(in) :: length
    integer, intent(inout) :: a(*)
    integer :: k
    do k = 1, length
        a(k) = a(k) + k * k
    end do
end subroutine

integer function tripled(x)
    !$acc routine seq
    implicit none
    integer, intent(in) :: x
    tripled = 3 * x
end function
