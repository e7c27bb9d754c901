! The midpoint rule for an integral over the unit cube.
!     integration [POINTS_PER_EDGE]
include 'arguments.inc'

program integration
    use arguments
    implicit none
    real(8) :: h, total
    integer :: n, i, j, k

    n = argument(1, 24)
    h = 1.0d0 / n
    total = 0
    do k = 1, n
        do j = 1, n
            do i = 1, n
                total = total + integrand((i - 0.5d0) * h, (j - 0.5d0) * h, (k - 0.5d0) * h)
            end do
        end do
    end do
    print '(a, es16.8)', 'integral ', total * h**3
contains
    real(8) function integrand(x, y, z)
        real(8), intent(in) :: x, y, z
        integrand = exp(-x * y * z) * cos(x + y * y + z)
    end function
end program
