! options: -fsanitize=acc -w
! messages-at-run-time
program races
    implicit none
    integer, parameter :: n = 20
    real :: a(n), b(n), work(3), total, temporary
    logical :: all_set
    integer :: i
    a = 1
    total = 0
    all_set = .true.
    !$acc parallel loop ! expect-note: add reduction(+:total) here
    do i = 1, n
        total = total + a(i) ! expect-error: race: one iteration reads 'total', which another writes
    end do

    !$acc parallel loop copy(all_set) ! expect-note: add reduction(.and.:all_set) here
    do i = 1, n
        all_set = all_set .and. a(i) > 0 ! expect-error: race: one iteration reads 'all_set'
    end do

    !$acc parallel loop ! expect-note: add private(work) here
    do i = 1, n
        work(2) = i ! expect-error: race: one iteration writes 'work(2)', which another writes
        b(i) = work(2)
    end do

    !$acc kernels loop independent ! expect-note: add seq here
    do i = 2, n
        a(i) = a(i - 1) + 1 ! expect-error: race: one iteration reads 'a(2)'
    end do

    !$acc kernels loop independent
    do i = 1, n
        temporary = 2 * a(i)
        b(i) = temporary
    end do

    !$acc parallel firstprivate(a)
    !$acc loop
    do i = 1, n
        a(i) = i ! expect-note: the other gang writes it here
    end do
    !$acc loop
    do i = 1, n
        b(i) = a(1) ! expect-error: race: one gang reads element 1 of 'a' (as 'a(1)'), which another has set only in its own copy
    end do
    !$acc end parallel

    !$acc parallel
    !$acc loop ! expect-note: add private(temporary) here
    do i = 1, n
        temporary = i
        a(i) = temporary
    end do
    !$acc loop
    do i = 1, n
        b(i) = temporary ! expect-error: race: one gang reads 'temporary', whose value depends on the iteration
    end do
    !$acc end parallel
    print *, total, all_set, b(1)
end program
