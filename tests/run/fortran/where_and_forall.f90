! where, forall and do concurrent.
include 'parts/checks.inc'

program where_and_forall
    use checks
    implicit none
    integer, parameter :: n = 12
    integer :: got(n, n), want(n, n), i
    got = reshape([(mod(i * 37, 101) - 50, i=1, n * n)], [n, n])
    want = got

    call masked(got, .true.)
    call masked(want, .false.)
    call check(all(got == want), 'where')
    call indexed(got, .true.)
    call indexed(want, .false.)
    call check(all(got == want), 'forall')
    call concurrent_loops(got, .true.)
    call concurrent_loops(want, .false.)
    call check(all(got == want), 'do concurrent')
contains
    subroutine masked(a, on_device)
        integer, intent(inout) :: a(n, n)
        logical, intent(in) :: on_device
        !$acc kernels if(on_device)
        where (a /= 0) a = 1000 / a
        where (a > 30)
            a = -a
            a = a - 1
        elsewhere (a < -30)
            a = 0
        elsewhere
            a = a * 2
        end where
        !$acc end kernels
    end subroutine

    subroutine indexed(a, on_device)
        integer, intent(inout) :: a(n, n)
        logical, intent(in) :: on_device
        integer :: i, j
        !$acc kernels if(on_device)
        forall (i=1:n) a(i, i) = i
        forall (i=1:n, j=1:n, i /= j) a(i, j) = a(j, i)
        !$acc end kernels
    end subroutine

    subroutine concurrent_loops(a, on_device)
        integer, intent(inout) :: a(n, n)
        logical, intent(in) :: on_device
        integer :: i, j
        !$acc kernels if(on_device)
        do concurrent(j=1:n, i=1:n:2, i < j)
            a(i, j) = a(i, j) + i * j
        end do
        !$acc end kernels
    end subroutine
end program
