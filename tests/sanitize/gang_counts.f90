! options: -fsanitize=acc -w
! messages-at-run-time
program gang_counts
    implicit none
    integer :: a(20) = 3, bins(4) = 0, total = 0, share, i
    !$acc parallel reduction(+:total) ! expect-note: no clause says how many gangs this region has
    do i = 1, 20 ! expect-note: put a 'loop' directive before this loop
        total = total + a(i) ! expect-error: gang count: every gang repeats this update of 'total'
    end do
    !$acc end parallel

    !$acc parallel
    do i = 1, 20
        !$acc atomic ! expect-error: gang count: every gang repeats this update of 'bins(a(i))'
        bins(a(i)) = bins(a(i)) + 1
    end do
    !$acc end parallel

    !$acc parallel copy(total) private(share)
    share = 0
    !$acc loop gang reduction(+:share)
    do i = 1, 20
        share = share + a(i)
    end do
    !$acc atomic
    total = total + share
    !$acc end parallel

    !$acc parallel reduction(+:total)
    do concurrent(i=1:20)
        total = total + a(i)
    end do
    !$acc end parallel
    print *, total, bins
end program
