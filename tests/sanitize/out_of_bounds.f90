! options: -fsanitize=acc
! messages-at-run-time
program out_of_bounds
    implicit none
    real :: a(101), b(100)
    real(8), allocatable :: grid(:, :)
    integer :: i, j, n
    n = 100
    a = 1
    ! expect-note@+1: copyin(a(1:n)) mapped it here, from 'a(1)' to 'a(100)'
    !$acc parallel loop copyin(a(1:n)) copyout(b)
    do i = 1, n
        b(i) = a(i + 1) ! expect-error: out of bounds: the device reads 'a(101)'
    end do

    allocate (grid(0:4, -2:7), source=0d0)
    !$acc data copy(grid(:, 1:5)) ! expect-note: widen the section in copy(grid(:, 1:5)) to hold 'grid(2, 0)'
    !$acc kernels
    do j = 1, 5
        grid(2, j - 1) = j ! expect-error: out of bounds: the device writes 'grid(2, 0)'
    end do
    !$acc end kernels
    !$acc end data
end program
