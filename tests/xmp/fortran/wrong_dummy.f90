! ranks: 2
! expect-failure: wrong_dummy.f90:17: error: 'v' stands for an array that is distributed differently
program wrong_dummy
    implicit none
    !$xmp nodes p(*)
    !$xmp template t(8)
    !$xmp distribute t(block) onto p
    integer :: a(8)
    !$xmp align a(i) with t(i)
    !$xmp shadow a(1)
    call clear(a)
contains
    subroutine clear(v)
        integer :: v(:)
        integer :: i
        ! The shadow is missing.
        !$xmp align v(i) with t(i)
        !$xmp loop on t(i)
        do i = 1, 8
            v(i) = 0
        end do
    end subroutine
end program
