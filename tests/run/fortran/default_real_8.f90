! -fdefault-real-8 widens variables and literals in kernels as on the host.
! options: -fdefault-real-8
program default_real_8
    implicit none
    real :: tenths(10)
    integer :: i
    !$acc parallel loop copyout(tenths)
    do i = 1, 10
        tenths(i) = 0.1 * real(i) + kind(1.0)
    end do
    if (any(abs(tenths - [(0.1_8 * i + 8, i=1, 10)]) > 1e-14_8)) stop 1
end program
