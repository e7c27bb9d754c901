! options: -fsanitize=acc
! messages-at-run-time
program stale
    implicit none
    real :: a(4, 3), small(3)
    real(8), allocatable :: b(:)
    real(8) :: total
    character(20) :: text = '5 6 7'
    integer :: i
    a = 0
    small = 1
    allocate (b(10:19), source=0d0)
    !$acc data copyin(a, small) copy(b)
    a(2, 3) = 1 ! expect-note: add 'update device(a)'
    !$acc kernels
    b(10:13) = a(:, 3) + 1 ! expect-error: stale data: the device reads 'a(2, 3)' expect-note: the device wrote it here
    !$acc end kernels
    print *, b ! expect-error: stale data: the host reads 'b(10)', which the device has since changed
    print *, b(11) ! expect-error: the host reads 'b(11)' expect-note: add 'update self(b)'
    total = sum(b(12:)) ! expect-error: the host reads 'b(12)'
    print *, total, b(14:19:2)

    read (text, *) small ! expect-note: the host wrote it here
    !$acc serial
    b(10) = small(2) ! expect-error: the device reads 'small(2)'
    !$acc end serial
    !$acc update device(small)
    small = 0 ! expect-note: the host wrote it here
    !$acc serial
    b(10) = small(3) ! expect-error: the device reads 'small(3)'
    !$acc end serial
    !$acc end data

    !$acc enter data copyin(b)
    !$acc parallel loop
    do i = 10, 19
        b(i) = -i
    end do
    !$acc exit data delete(b) ! expect-note: end it with copyout(b)
    print *, maxval(b) ! expect-error: the host reads 'b(10)'
    deallocate (b)
    allocate (b(10), source=0d0)
    print *, b(1)

    !$acc serial ! expect-note: add copy(total)
    total = -1
    !$acc end serial
    print *, total ! expect-error: the host reads 'total'
    !$acc enter data create(a) ! expect-note: 'a' was mapped here, and is still on the device at exit
end program
