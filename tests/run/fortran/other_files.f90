! Routines of another Fortran file run in a region, and a C file shares the device data.
! with: parts/library.f90 parts/increment.c
include 'parts/checks.inc'

program other_files
    use, intrinsic :: iso_c_binding, only: c_int
    use checks
    implicit none
    interface
        subroutine add_squares(length, a)
            !$acc routine seq
            integer, intent(in) :: length
            integer, intent(inout) :: a(*)
        end subroutine
        subroutine increment(n, values) bind(c)
            import :: c_int
            integer(c_int), value :: n
            integer(c_int), intent(inout) :: values(*)
        end subroutine
    end interface
    integer, external :: tripled
    !$acc routine(tripled) seq
    integer :: a(3, 20), j

    !$acc data copyout(a)
    !$acc parallel loop
    do j = 1, 20
        a(:, j) = tripled(j + 1)
        call add_squares(3, a(1, j))
    end do
    call increment(size(a), a)
    !$acc end data
    call check(all(a == reshape([(3 * j + 4 + [1, 4, 9], j=1, 20)], [3, 20])), 'calls across files')
end program
