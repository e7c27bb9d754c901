! Jacobi sweeps of a 19-point stencil for a pressure equation: the problem of the Himeno benchmark. The residual is
! summed in double precision, since a single-precision sum stalls on large grids.
!     himeno [EDGE [SWEEPS]]
include 'arguments.inc'

module pressure
    implicit none
    real, parameter :: omega = 0.8
    integer :: ni, nj, nk
    real, allocatable, dimension(:, :, :) :: p, next, source, inside
    real, allocatable, dimension(:, :, :, :) :: a, b, c
contains
    subroutine set_problem()
        integer :: i, j, k
        do k = 1, nk
            do j = 1, nj
                do i = 1, ni
                    a(i, j, k, 1:3) = 1
                    a(i, j, k, 4) = 1.0 / 6
                    b(i, j, k, 1:3) = 0
                    c(i, j, k, 1:3) = 1
                    source(i, j, k) = 0
                    inside(i, j, k) = 1
                    next(i, j, k) = 0
                    p(i, j, k) = (real(k - 1) / (nk - 1))**2
                end do
            end do
        end do
    end subroutine

    subroutine sweep(residual)
        real(8), intent(out) :: residual
        real :: around, change
        integer :: i, j, k
        residual = 0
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
        do k = 2, nk - 1
            do j = 2, nj - 1
                do i = 2, ni - 1
                    p(i, j, k) = next(i, j, k)
                end do
            end do
        end do
    end subroutine
end module

program himeno
    use arguments
    use pressure
    implicit none
    real(8) :: residual
    integer :: sweeps, done

    nj = argument(1, 16)
    sweeps = argument(2, 4)
    ni = 2 * nj
    nk = nj
    allocate (p(ni, nj, nk), next(ni, nj, nk), source(ni, nj, nk), inside(ni, nj, nk))
    allocate (a(ni, nj, nk, 4), b(ni, nj, nk, 3), c(ni, nj, nk, 3))
    call set_problem()
    do done = 1, sweeps
        call sweep(residual)
    end do
    print '(a, f10.6)', 'residual ', residual
    print '(a, f10.6)', 'pressure in the middle ', p(ni / 2, nj / 2, nk / 2)
end program
