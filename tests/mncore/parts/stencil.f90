! Two sweeps, so that the second needs halos that the first has made stale. All values are exact.
program stencil
    implicit none
    integer, parameter :: n = 128, m = n - 1, sweeps = 2
    real(8), save :: u(n, n, n), f(n, n, n), w(n, n, n), want(n, n, n)
    integer :: i, j, k, sweep

    do concurrent (i = 1:n, j = 1:n, k = 1:n)
        u(i, j, k) = mod(i * 7 + j * j + k * i, 101)
        f(i, j, k) = mod(i + 3 * j + 5 * k, 17)
    end do
    want = u
    do sweep = 1, sweeps
        want(2:m, 2:m, 2:m) = 0.125d0 * (want(:m - 1, 2:m, 2:m) + want(3:, 2:m, 2:m) + want(2:m, :m - 1, 2:m) &
            + want(2:m, 3:, 2:m) + want(2:m, 2:m, :m - 1) + want(2:m, 2:m, 3:)) + 0.25d0 * f(2:m, 2:m, 2:m)
    end do

    !$acc data copy(u) copyin(f) create(w) shadow(u[1:1][1:1][1:1]) &
    !$acc& device_type(MN_Core) l2([MAX][4][4]) l1([MAX][2][4]) mab(u, f, w) &
    !$acc& device_type(MN_Core2) l2([MAX][2][4]) l1([MAX][2][4]) mab(u, f, w)
    do sweep = 1, sweeps
        !$acc parallel loop reflect(u)
        do k = 2, m
            do j = 2, m
                do i = 2, m
                    w(i, j, k) = 0.125d0 * (u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) + u(i, j + 1, k) &
                        + u(i, j, k - 1) + u(i, j, k + 1)) + 0.25d0 * f(i, j, k)
                end do
            end do
        end do
        !$acc parallel loop
        do k = 2, m
            do j = 2, m
                do i = 2, m
                    u(i, j, k) = w(i, j, k)
                end do
            end do
        end do
    end do
    !$acc end data
    if (any(u /= want)) stop 1
end program
