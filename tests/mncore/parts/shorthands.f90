subroutine shorthands(n, c, d)
    implicit none
    integer, parameter :: four = 4
    integer :: n
    real(8), save :: a(32, 16), b(32, 16)
    real(8) :: c(n)
    real(8), allocatable :: d(:, :, :)
    !$acc enter data copyin(a, b, c(1:3)) l2(a, B[four][2]; c[4]) shadow(a[1:2][3])
    !$acc enter data create(d) l2([MAX][2]) l1(d(1)) mab shadow(d(0, 1:2, 0))
    !$acc enter data copyin(c) l2([2]) device_type(MN_Core) l2(c[8])
end subroutine
