! options: -fsanitize=acc
! messages-at-run-time
module tables
    real :: table(0:2, 4)
    !$acc declare create(table)
end module

program uninitialised
    use tables
    implicit none
    real(8) :: a(0:19), b(20), work(2)
    integer :: i
    a = 1
    !$acc parallel loop create(a) copyout(b) ! expect-note: write copyin(a) for create
    do i = 1, 20
        b(i) = a(i - 1) ! expect-error: uninitialised read: the device reads 'a(0)'
    end do

    !$acc parallel loop copyout(b) ! expect-note: write copy(b) for copyout
    do i = 1, 19
        b(i) = i
    end do
    print *, b ! expect-error: the host reads 'b(20)', which came from device memory that nothing had written

    !$acc parallel loop private(work) copyout(b) ! expect-note: write firstprivate(work)
    do i = 1, 20
        work(1) = i
        b(i) = work(1 + mod(i, 2)) ! expect-error: the device reads element 2 of 'work'
    end do

    !$acc serial copyout(b(1:1))
    b(1) = table(1, 3) ! expect-error: the device reads 'table(1, 3)'
    !$acc end serial
end program
