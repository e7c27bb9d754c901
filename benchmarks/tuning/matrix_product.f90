! The product of two square matrices.
!     matrix_product [ORDER]
include 'arguments.inc'

program matrix_product
    use arguments
    implicit none
    real(8), allocatable :: a(:, :), b(:, :), c(:, :)
    real(8) :: norm
    integer :: n, i, j, k

    n = argument(1, 48)
    allocate (a(n, n), b(n, n), c(n, n))
    do j = 1, n
        do i = 1, n
            a(i, j) = 1.0d0 / (1 + mod(i + 2 * j, 17))
            b(i, j) = 1.0d0 / (1 + mod(3 * i + j, 13))
        end do
    end do

    do j = 1, n
        do i = 1, n
            c(i, j) = 0
            do k = 1, n
                c(i, j) = c(i, j) + a(i, k) * b(k, j)
            end do
        end do
    end do

    norm = 0
    do j = 1, n
        do i = 1, n
            norm = norm + c(i, j)**2
        end do
    end do
    print '(a, es16.8)', 'norm ', sqrt(norm)
    print '(a, es16.8)', 'corner ', c(n, 1)
end program
