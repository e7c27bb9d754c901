! Array assignments act as if the right side were computed first, under kernels and inside a loop.
include 'parts/checks.inc'

program array_syntax
    use checks
    implicit none
    integer, parameter :: n = 40
    integer :: got(n, 6), want(n, 6), i
    got = reshape([(mod(i * 37, 101) - 50, i=1, size(got))], shape(got))
    want = got

    call whole_statements(got, .true.)
    call whole_statements(want, .false.)
    call check(all(got == want), 'array statements under kernels')
    call overlapping(got, .true.)
    call overlapping(want, .false.)
    call check(all(got == want), 'overlapping sections')
    call inside_a_loop(got, .true.)
    call inside_a_loop(want, .false.)
    call check(all(got == want), 'array statements in a parallel loop')
contains
    subroutine whole_statements(a, on_device)
        integer, intent(inout) :: a(n, 6)
        logical, intent(in) :: on_device
        integer :: b(0:n - 1)
        !$acc kernels if(on_device)
        b = 2 * a(:, 1) + abs(a(n:1:-1, 2))
        a(:, 3) = b
        a(::2, 4:5) = 7
        a = a + 1
        !$acc end kernels
    end subroutine

    subroutine overlapping(a, on_device)
        integer, intent(inout) :: a(n, 6)
        logical, intent(in) :: on_device
        !$acc kernels if(on_device)
        a(2:, 1) = a(:n - 1, 1)
        a(:, 2) = a(n:1:-1, 2)
        a(:, 3) = a(:, 3) - a(5, 3)
        a(2:n - 1, 6) = a(:n - 2, 6) + a(3:, 6)
        !$acc end kernels
    end subroutine

    subroutine inside_a_loop(a, on_device)
        integer, intent(inout) :: a(n, 6)
        logical, intent(in) :: on_device
        integer, parameter :: order(3) = [3, 1, 2]
        integer :: v(3), i, k
        !$acc parallel loop private(v) if(on_device)
        do i = 1, n
            v = [i, a(i, 1:2)]
            v = v(order) + [(k * i, k=1, 3)]
            v = [v(2), v(1), v(3)]
            a(i, order + 3) = v
        end do
    end subroutine
end program
