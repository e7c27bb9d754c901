! The sweeps of ../triad.c in Fortran, on assumed-shape arrays. The set-up and the check are those of the C program.
!     triad [ELEMENTS [SWEEPS]]
! with: triad_main.c
include 'harness.inc'

module triad_sweeps
    use, intrinsic :: iso_c_binding, only: c_double, c_int
    use harness, only: wall_seconds
    implicit none
contains
    subroutine sweep(a, b, c, scale)
        real(c_double), intent(out) :: a(:)
        real(c_double), intent(in) :: b(:), c(:)
        real(c_double), intent(in) :: scale
        integer :: i
        !$acc parallel loop present(a, b, c)
        do i = 1, size(a)
            a(i) = b(i) + scale * c(i)
        end do
    end subroutine

    real(c_double) function triad(n, a, b, c, sweeps) bind(c) result(seconds)
        integer(c_int), value :: n, sweeps
        real(c_double), intent(out) :: a(n)
        real(c_double), intent(in) :: b(n), c(n)
        real(c_double) :: start
        integer :: scale
        !$acc data copyout(a) copyin(b, c)
        call sweep(a, b, c, 0.0_c_double)
        start = wall_seconds()
        do scale = 1, sweeps
            call sweep(a, b, c, real(scale, c_double))
        end do
        seconds = wall_seconds() - start
        !$acc end data
    end function
end module
