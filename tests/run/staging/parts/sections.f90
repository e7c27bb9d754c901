! Sections of arrays with bounds of their own, with strides, and in derived types.
module sections
    implicit none
    type grid
        real(8), allocatable :: u(:, :)
    end type
contains
    subroutine window(g, b)
        type(grid), intent(in) :: g
        real(8), intent(inout) :: b(0:, 0:)
        integer :: i, j, n, m
        n = ubound(b, 1)
        m = ubound(b, 2)
        !$acc parallel loop collapse(2) copyin(g%u) copy(b)
        do j = 0, m
            do i = 0, n
                !$acc cache(g%u(i-1:i+1, j-1:j+1)) ! expect-info: is cached in 9248 bytes of local memory, as 34 x 34
                if (i == 0 .or. j == 0 .or. i == n .or. j == m) cycle
                b(i, j) = g%u(i - 1, j) + 2 * g%u(i + 1, j) + 3 * g%u(i, j - 1) + 4 * g%u(i, j + 1)
            end do
        end do
    end subroutine

    subroutine flip(a, b)
        real(8), intent(in) :: a(:, :)
        real(8), intent(out) :: b(:, :)
        integer :: i, j
        !$acc parallel loop tile(16, 16) copyin(a) copyout(b) ! expect-info: 'a' is read across the lanes
        do j = 1, size(b, 2)
            do i = 1, size(b, 1)
                b(i, j) = a(j, i)
            end do
        end do
    end subroutine

    subroutine multiply(n, m, a, b, c)
        integer, intent(in) :: n, m
        real(8), intent(in) :: a(n, m), b(m, n)
        real(8), intent(out) :: c(n, n)
        integer, parameter :: block = 8, signs(2) = [1, -1]
        integer :: i, j, k, first, last
        real(8) :: total
        !$acc parallel loop tile(block, block) copyin(a, b) copyout(c)
        do j = 1, n
            do i = 1, n
                !$acc cache(signs) ! expect-info: not cached: it is a constant
                total = 0
                do first = 1, m, block
                    last = min(first + block - 1, m)
                    ! expect-info@+2: 'a(i, first:last)' is cached in 512 bytes of local memory, as 8 x 8
                    ! expect-info@+1: 'b(first:first+block-1, j)' is cached in 512 bytes of local memory, as 8 x 8
                    !$acc cache(a(i, first:last), b(first:first+block-1, j))
                    do k = first, last
                        total = total + a(i, k) * b(k, j)
                    end do
                end do
                c(i, j) = total * signs(mod(i, 2) + 1)
            end do
        end do
    end subroutine

    subroutine mirror(a, b)
        real(8), intent(in) :: a(20, 3)
        real(8), intent(out) :: b(20, 3)
        real(8) :: column(20)
        integer :: i, j
        !$acc parallel loop gang private(column) copyin(a) copyout(b)
        do j = 1, 3
            ! expect-info@+2: 'a(:, j)' is cached in 160 bytes
            ! expect-info@+1: 'column' is private to the gang, and is kept in 160 bytes
            !$acc cache(a(:, j), column)
            !$acc loop vector
            do i = 1, 20
                column(i) = a(21 - i, j)
            end do
            !$acc loop vector
            do i = 1, 20
                b(i, j) = column(i) - 2 * column(21 - i)
            end do
        end do
    end subroutine
end module

subroutine check_sections()
    use sections
    implicit none
    integer, parameter :: n = 37, m = 43
    type(grid) :: g
    real(8) :: b(0:n, 0:m), flipped(m + 1, n + 1), part(m + 1, (n + 1) / 2), c(n + 1, n + 1), mirrored(20, 3)
    integer :: i
    allocate (g%u(0:n, 0:m))
    g%u = reshape([(mod(i * 37, 101) - 50, i = 1, size(b))], shape(b))
    b = 0
    call window(g, b)
    b(1:n-1, 1:m-1) = b(1:n-1, 1:m-1) - g%u(0:n-2, 1:m-1) - 2 * g%u(2:n, 1:m-1) - 3 * g%u(1:n-1, 0:m-2) &
                      - 4 * g%u(1:n-1, 2:m)
    if (any(b /= 0)) error stop 'window'
    call flip(g%u(n:0:-2, :), part)
    if (any(part /= transpose(g%u(n:0:-2, :)))) error stop 'flip'
    flipped = transpose(g%u)
    call multiply(n + 1, m + 1, g%u, flipped, c)
    c(1::2, :) = -c(1::2, :)
    if (any(c /= matmul(g%u, flipped))) error stop 'multiply'
    call mirror(flipped(1:20, 1:3), mirrored)
    if (any(mirrored /= flipped(20:1:-1, 1:3) - 2 * flipped(1:20, 1:3))) error stop 'mirror'
end subroutine
