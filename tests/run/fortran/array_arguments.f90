! Routines take whole arrays, sections and elements that stand for the rest of an array, and return arrays.
include 'parts/checks.inc'

module rows
    implicit none
contains
    subroutine add_index(a)
        !$acc routine seq
        integer, intent(inout) :: a(0:)
        integer :: k
        do k = 0, ubound(a, 1)
            a(k) = a(k) + k
        end do
    end subroutine

    subroutine negate(length, a)
        !$acc routine seq
        integer, intent(in) :: length
        integer, intent(inout) :: a(length)
        a = -a
    end subroutine

    pure function cross(a, b) result(c)
        !$acc routine seq
        integer, intent(in) :: a(3), b(3)
        integer :: c(3)
        c = [a(2) * b(3) - a(3) * b(2), a(3) * b(1) - a(1) * b(3), a(1) * b(2) - a(2) * b(1)]
    end function

    subroutine total_of(a, total)
        !$acc routine vector
        integer, intent(in) :: a(:)
        integer, intent(out) :: total
        integer :: partial, k
        partial = 0
        !$acc loop vector reduction(+:partial)
        do k = 1, size(a)
            partial = partial + a(k)
        end do
        total = partial
    end subroutine
end module

program array_arguments
    use checks
    use rows
    implicit none
    integer, parameter :: n = 40
    integer :: got(n, n), want(n, n), totals(n), i
    got = reshape([(mod(i * 37, 101) - 50, i=1, n * n)], [n, n])
    want = got
    call contiguous_columns(got, .true.)
    call contiguous_columns(want, .false.)
    call check(all(got == want), 'columns')
    call strided_rows(got, .true.)
    call strided_rows(want, .false.)
    call check(all(got == want), 'rows')

    !$acc parallel loop gang copyout(totals)
    do i = 1, n
        call total_of(got(i, :), totals(i))
    end do
    call check(all(totals == sum(got, dim=2)), 'a vector routine')
contains
    subroutine contiguous_columns(a, on_device)
        integer, intent(inout) :: a(n, n)
        logical, intent(in) :: on_device
        integer :: j
        !$acc parallel loop if(on_device)
        do j = 1, n
            call add_index(a(:, j))
            call negate(5, a(3, j))
            a(1:3, j) = cross(a(1:3, j), [1, 2, j])
        end do
    end subroutine

    subroutine strided_rows(a, on_device)
        integer, intent(inout) :: a(n, n)
        logical, intent(in) :: on_device
        integer :: j
        !$acc parallel loop if(on_device)
        do j = 1, n
            call add_index(a(j, n:1:-3))
            call negate(4, a(j, 2:5))
        end do
    end subroutine
end program
