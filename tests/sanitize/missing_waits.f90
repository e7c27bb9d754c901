! options: -fsanitize=acc
! messages-at-run-time
program missing_waits
    implicit none
    real :: a(8), b(8), total
    integer :: i
    total = 0
    !$acc data create(a, b)
    !$acc parallel loop async(1)
    do i = 1, 8
        a(i) = i ! expect-note: queue 1 writes it here
    end do
    !$acc parallel loop async(2) ! expect-note: add wait(1) to this directive
    do i = 1, 8
        b(i) = a(9 - i) ! expect-error: missing wait: queue 2 reads 'a(8)'
    end do
    !$acc update self(b) async(2) ! expect-note: the copy was queued here
    print *, b(3) ! expect-error: missing wait: the host reads 'b(3)', which queue 2 may still be copying from the device
    !$acc wait
    print *, b

    !$acc parallel loop reduction(+:total) async(3)
    do i = 1, 8
        total = total + a(i)
    end do
    !$acc parallel loop ! expect-error: missing wait: the host reads 'total', which queue 3 may still be copying
    do i = 1, 8
        b(i) = total
    end do
    !$acc wait
    !$acc end data
end program
