! Escape times over a picture of the Mandelbrot set.
!     mandelbrot [PIXELS_PER_EDGE [ITERATIONS]]
include 'arguments.inc'

program mandelbrot
    use arguments
    implicit none
    integer, allocatable :: escape(:, :)
    real(8) :: cx, cy, x, y, next_x
    integer(8) :: total
    integer :: n, limit, i, j, k, members

    n = argument(1, 64)
    limit = argument(2, 100)
    allocate (escape(n, n))
    do j = 1, n
        do i = 1, n
            cx = -2 + 2.5d0 * (i - 0.5d0) / n
            cy = -1.25d0 + 2.5d0 * (j - 0.5d0) / n
            x = 0
            y = 0
            do k = 1, limit
                next_x = x * x - y * y + cx
                y = 2 * x * y + cy
                x = next_x
                if (x * x + y * y > 4) exit
            end do
            escape(i, j) = k
        end do
    end do

    total = 0
    members = 0
    do j = 1, n
        do i = 1, n
            total = total + escape(i, j)
            if (escape(i, j) > limit) members = members + 1
        end do
    end do
    ! A point at the very edge of the set depends on rounding, so only the leading digits mean anything.
    print '(a, f7.3)', 'area ', 2.5d0**2 * members / n / n
    print '(a, es10.3)', 'mean escape time ', real(total, 8) / n / n
end program
