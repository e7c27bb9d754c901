program vector_add
    implicit none
    integer, parameter :: n = 16384
    real(8) :: x(n), y(n), z(n)
    integer :: i

    x = [(i, i = 1, n)]
    y = 0.5d0 * (n - 3 * x)
    !$acc data copyin(x, y) copyout(z) l2([1]) l1([1])
    !$acc parallel loop
    do i = 1, n
        z(i) = x(i) + y(i)
    end do
    !$acc end data
    if (any(z /= 0.5d0 * (n - x))) stop 1
end program
