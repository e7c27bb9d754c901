! Repeated products of a matrix and a vector: the power method for the largest eigenvalue.
!     matrix_vector [ORDER [PRODUCTS]]
include 'arguments.inc'

program matrix_vector
    use arguments
    implicit none
    real(8), allocatable :: a(:, :), x(:), y(:)
    real(8) :: length
    integer :: n, products, step, i, j

    n = argument(1, 64)
    products = argument(2, 5)
    allocate (a(n, n), x(n), y(n))
    do j = 1, n
        do i = 1, n
            a(i, j) = 1.0d0 / (1 + abs(i - j))
        end do
    end do
    x = 1

    do step = 1, products
        do i = 1, n
            y(i) = 0
        end do
        do j = 1, n
            do i = 1, n
                y(i) = y(i) + a(i, j) * x(j)
            end do
        end do
        length = 0
        do i = 1, n
            length = length + y(i)**2
        end do
        length = sqrt(length)
        do i = 1, n
            x(i) = y(i) / length
        end do
    end do
    print '(a, es16.8)', 'eigenvalue ', length
    print '(a, es16.8)', 'first component ', x(1)
end program
