! The Himeno benchmark from plain OpenACC directives.
!     himeno [XS|S|M|L [SWEEPS]]
include 'harness.inc'
include 'himeno_problem.inc'

module himeno_sweeps
    use poisson
    implicit none
contains
    subroutine sweep(residual)
        real(real64), intent(out) :: residual
        real(real32) :: around, change
        integer :: i, j, k
        residual = 0
        !$acc parallel loop collapse(3) reduction(+:residual) present(a, b, c, p, next, source, inside)
        do k = 2, nk - 1
            do j = 2, nj - 1
                do i = 2, ni - 1
                    around = a(i, j, k, 1) * p(i+1, j, k) + a(i, j, k, 2) * p(i, j+1, k) &
                           + a(i, j, k, 3) * p(i, j, k+1) &
                           + b(i, j, k, 1) * (p(i+1, j+1, k) - p(i+1, j-1, k) - p(i-1, j+1, k) + p(i-1, j-1, k)) &
                           + b(i, j, k, 2) * (p(i, j+1, k+1) - p(i, j-1, k+1) - p(i, j+1, k-1) + p(i, j-1, k-1)) &
                           + b(i, j, k, 3) * (p(i+1, j, k+1) - p(i-1, j, k+1) - p(i+1, j, k-1) + p(i-1, j, k-1)) &
                           + c(i, j, k, 1) * p(i-1, j, k) + c(i, j, k, 2) * p(i, j-1, k) &
                           + c(i, j, k, 3) * p(i, j, k-1) + source(i, j, k)
                    change = (around * a(i, j, k, 4) - p(i, j, k)) * inside(i, j, k)
                    residual = residual + change * change
                    next(i, j, k) = p(i, j, k) + omega * change
                end do
            end do
        end do
        !$acc parallel loop collapse(3) present(p, next)
        do k = 2, nk - 1
            do j = 2, nj - 1
                do i = 2, ni - 1
                    p(i, j, k) = next(i, j, k)
                end do
            end do
        end do
    end subroutine

    real(real64) function timed_sweeps(sweeps, residual) result(seconds)
        integer, intent(in) :: sweeps
        real(real64), intent(out) :: residual
        real(real64) :: start
        integer :: done
        !$acc data copyin(a, b, c, source, inside) copy(p) create(next)
        start = wall_seconds()
        do done = 1, sweeps
            call sweep(residual)
        end do
        seconds = wall_seconds() - start
        !$acc end data
    end function
end module

program himeno
    use himeno_sweeps
    implicit none
    call himeno_main(timed_sweeps)
end program
